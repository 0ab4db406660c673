/** `npm run bench:interfaces`: everyday actions through each interface, in a usual workspace and in one ten times as large. */
import { execFileSync } from 'node:child_process';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { chromium, _electron as electron, type Page } from '@playwright/test';
import { Refusal } from '../../app/refusal';
import { electronArguments } from '../../main/cli/electron-binary';
import { clientOn, reachEngine } from '../../main/transport/local-client';
import { chromiumOnPath } from '../setup/chromium';
import obtainClis from '../setup/clis';
import { obtainDesktop } from '../setup/desktop';
import { startClaude } from '../support/claude';
import { startResponsesApi } from '../support/openai/server';
import { makeRepository } from '../support/repository';
import { BELLOWS, endProcess } from '../support/served-app';
import { makeThrowawayHome } from '../support/throwaway-home';
import { figure, median, now, printTable, until } from './terminal/figures';

const SIZES = [12, 120];
const TASKS_AN_AGENT = 2;
const ROUNDS = 7;

const COMMANDS = [
  'ls',
  'ls --json',
  'screen a0',
  'set theme dark',
  'log',
  'limits',
  'usage',
  'task ls',
  'git changes a0',
  'send a0 Hello',
];
const TOOLS = { list_agents: {}, read_last_reply: { agent: 'a1' }, message_agent: { agent: 'a1', text: 'Hello' } };
/** What to click, and what is there once it has opened. */
const CLICKS = {
  Palette: ['.sidebar-search', '[cmdk-item]'],
  'New agent': ['.sidebar > header button', '[role=dialog] [type=radio]'],
  Settings: ['.sidebar > footer button:last-child', '.setting'],
  Usage: ['.sidebar > footer button:nth-child(2)', '[role=dialog] tbody tr'],
  Tasks: ['[aria-label^="Tasks and races"]', '[role=dialog] tbody tr'],
};

async function timed(action: () => unknown): Promise<number> {
  const start = now();
  await action();
  return now() - start;
}

/** Runs in the page, up to the frame after the one that has it. */
async function open([button, sign]: string[]): Promise<number> {
  const frame = () => new Promise(requestAnimationFrame);
  const start = performance.now();
  document.querySelector<HTMLElement>(button).click();
  while (!document.querySelector(sign)) {
    if (performance.now() - start > 30_000)
      throw new Error(`No ${sign} came: ${document.querySelector('[role=dialog]')?.textContent}`);
    await frame();
  }
  await frame();
  return performance.now() - start;
}

async function clickThrough(
  page: Page,
  where: string,
  note: (what: string, once: () => Promise<number>) => Promise<void>,
) {
  await page.locator('.agent-row').first().waitFor();
  for (const [what, click] of Object.entries(CLICKS)) {
    await note(`${where}: ${what}`, async () => {
      const time = await page.evaluate(open, click);
      await page.keyboard.press('Escape');
      await page.getByRole('dialog').waitFor({ state: 'hidden' });
      return time;
    });
  }
}

obtainClis();
const desktop = await obtainDesktop();
if (desktop instanceof Refusal) throw new Error(`This needs the desktop app, and ${desktop.message}.`);
const { home, project, env, remove } = makeThrowawayHome();
makeRepository(home, project, { 'a.txt': 'one\n' });
const [api, claude] = [await startResponsesApi(), await startClaude(home, [project])];
const app = await electron.launch({
  executablePath: desktop.electron,
  args: electronArguments(),
  env: { ...env, ...desktop.env },
});
const browser = await chromium.launch({ executablePath: chromiumOnPath(), args: ['--disable-3d-apis'] });
const rows: Record<string, Record<string, string>> = {};
try {
  const socket = await until('the engine', () => reachEngine(env.BELLOWS_HOME));
  const client = clientOn(socket);
  for (const [key, value] of [
    ['tasks.parallel', '0'],
    ['browser.serve', 'on'],
  ])
    await client.call('settings.set', { key, value, scope: {} });
  await client.call('agents.create', {
    kind: 'claude',
    name: 'lead',
    cwd: project,
    args: claude.args,
    env: claude.env,
    mcp: ['bellows'],
  });
  const mcp = new Client({ name: 'bench', version: '1' });
  await mcp.connect(
    new StdioClientTransport({ command: process.execPath, args: [BELLOWS, 'mcp', '--agent', 'lead'], env }),
  );
  const use = async (name: string, given: Record<string, unknown>) => {
    const { isError, content } = await mcp.callTool({ name, arguments: given });
    if (isError) throw new Error(content[0].text);
  };

  let made = 0;
  for (const size of SIZES) {
    for (; made < size; made++) {
      const agent = `a${made}`;
      await client.call('agents.create', { kind: 'openai', name: agent, cwd: project, env: api.env, prompt: 'Begin' });
      for (let n = 0; n < TASKS_AN_AGENT; n++)
        await client.call('tasks.add', { cwd: project, kinds: ['claude'], prompt: `Task ${n} for ${agent}` });
    }
    await client.call('agents.wait', { agent: `a${size - 1}`, state: 'idle' });
    const note = async (what: string, once: () => Promise<number>) => {
      const times = [];
      while (times.length < ROUNDS) times.push(await once());
      rows[what] = { Action: what, ...rows[what], [`${size} agents`]: figure(median(times)) };
    };
    const node = (...args: string[]) => timed(() => execFileSync(process.execPath, args, { env, cwd: project }));

    await clickThrough(await app.firstWindow(), 'Window', note);
    const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
    await page.goto(await client.call('host.address', {}));
    await clickThrough(page, 'Browser', note);
    await note('Browser: load', () =>
      timed(() => page.reload().then(() => page.evaluate(open, ['body', '.agent-row']))),
    );
    await page.close();
    await note('`node -e 0`', () => node('-e', '0'));
    for (const command of COMMANDS) await note(`\`bellows ${command}\``, () => node(BELLOWS, ...command.split(' ')));
    for (const [tool, given] of Object.entries(TOOLS)) {
      await note(`MCP: \`${tool}\``, () => timed(() => use(tool, given)));
    }
    for (const agent of ['a0', 'a1']) await client.call('agents.wait', { agent, state: 'idle' });
  }
  await mcp.close();
  socket.destroy();
  printTable(`Median of ${ROUNDS}, in ms`, Object.values(rows));
} finally {
  await Promise.all([browser.close(), endProcess(app.process(), 'SIGKILL'), api.close(), claude.close()]);
  await desktop.close();
  remove();
}
