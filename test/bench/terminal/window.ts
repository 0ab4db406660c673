import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import type { Readable } from 'node:stream';
import { setTimeout as delay } from 'node:timers/promises';
import { chromium } from '@playwright/test';
import { WebSocket } from 'ws';
import { chromiumOnPath } from '../../setup/chromium';
import type { Desktop } from '../../setup/desktop';
import { now, until } from './figures';

type Env = Record<string, string>;
const FLAGS = ['--remote-debugging-port=0', ...(process.getuid?.() === 0 ? ['--no-sandbox'] : [])];
const KEYS = {
  x: { key: 'x', code: 'KeyX', text: 'x', windowsVirtualKeyCode: 88 },
  'Ctrl+C': { key: 'c', code: 'KeyC', modifiers: 2, windowsVirtualKeyCode: 67 },
};

/** The first group of the first line that matches. */
export function printed(stream: Readable, pattern: RegExp): Promise<string> {
  return new Promise((resolve) =>
    createInterface(stream).on('line', (line) => pattern.test(line) && resolve(pattern.exec(line)[1])),
  );
}

/** `usable` is the time from here until `panes` terminals have been drawn. */
export function startElectron({ electron, env: screen }: Desktop, app: string, env: Env, panes: number) {
  const began = now();
  const child = spawn(electron, [...FLAGS, '-r', join(__dirname, 'inject.cjs'), app], {
    env: { ...env, ...screen, BENCH_PANES: String(panes) },
  });
  const usable = Promise.race([
    printed(child.stdout, /^usable (.*)/).then((at) => Number(at) - began),
    delay(20_000, Number.POSITIVE_INFINITY, { ref: false }),
  ]);
  const port = debuggingPort(child);
  return { child, usable, page: async () => drive(await port) };
}

export async function startChromium(url: string, env: Env) {
  const flags = [
    '--headless',
    '--window-size=1440,900',

    '--disable-background-networking',
  ];
  const profile = `--user-data-dir=${join(env.HOME, 'chromium')}`;
  const child = spawn(chromiumOnPath() ?? chromium.executablePath(), [...FLAGS, ...flags, profile, 'about:blank'], {
    env,
  });
  const page = await drive(await debuggingPort(child));
  await page.send('Page.enable');
  await page.send('Page.addScriptToEvaluateOnNewDocument', {
    source: readFileSync(join(__dirname, 'probe.js'), 'utf8'),
  });
  await page.send('Page.navigate', { url });
  return { child, page: async () => page };
}

const debuggingPort = (child: ChildProcess) => printed(child.stderr, /DevTools listening on ws:\/\/[\d.]+:(\d+)/);

/** The bare DevTools protocol: Playwright would add its own listeners to the page, and its own delay to each key. */
async function drive(port: string) {
  const target = await until('a page', async () =>
    (await (await fetch(`http://127.0.0.1:${port}/json`)).json()).find(({ type }) => type === 'page'),
  );
  const socket = new WebSocket(target.webSocketDebuggerUrl).on('error', () => socket.terminate());
  await once(socket, 'open');
  const waiting = new Map();
  socket.on('message', (text) => {
    const { id, result } = JSON.parse(String(text));
    waiting.get(id)?.(result);
  });
  const send = (method: string, params = {}) =>
    new Promise<Record<string, never>>((resolve) => {
      waiting.set(waiting.size + 1, resolve);
      socket.send(JSON.stringify({ id: waiting.size, method, params }));
    });

  /** Undefined if the page has not answered in time. */
  async function evaluate(expression: string, timeout = 60_000) {
    const answer = await Promise.race([
      send('Runtime.evaluate', { expression, awaitPromise: true, returnByValue: true }),
      delay(timeout, undefined, { ref: false }),
    ]);
    if (answer?.exceptionDetails) throw new Error(`${expression}: ${answer.result.description}`);
    return answer?.result.value;
  }
  return {
    send,
    evaluate,
    /** When an announcement reached that stage. */
    reached: async (text: string, stage: 'parsed' | 'drawn' | 'whole', timeout?: number): Promise<number> =>
      (await evaluate(`probe.reached('${text}', '${stage}')`, timeout)) ?? Number.POSITIVE_INFINITY,
    /** Returns the time at once, as a person does not wait for one key's echo to press the next. */
    press(key: keyof typeof KEYS): number {
      const at = now();
      void send('Input.dispatchKeyEvent', { type: 'keyDown', ...KEYS[key] });
      void send('Input.dispatchKeyEvent', { type: 'keyUp', ...KEYS[key] });
      return at;
    },
  };
}

export type Page = Awaited<ReturnType<typeof drive>>;
