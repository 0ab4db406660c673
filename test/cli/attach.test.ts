import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { spawn } from 'node-pty';
import { expect, onTestFinished, test } from 'vitest';
import { openHeadless } from '../../main/terminal/headless';
import { stateOf, terminalAfter } from '../fixtures/terminal/terminal-state';
import { BELLOWS, runBellows, serveApp } from '../support/served-app';
import { eventually } from '../support/test-engine';
import { makeThrowawayHome } from '../support/throwaway-home';

const DETACH = '\x1c';
const ALL_MODES = String.raw`\033[?1;1003;1004;1006;2004h\033[?25l\033[5 q\033=`;

async function start() {
  const home = makeThrowawayHome();
  const app = await serveApp(home.env);
  onTestFinished(() => app.stop().then(home.remove));
  const agent = (name: string, script: string) =>
    app.bellows('new', 'shell', '--name', name, '--cwd', home.project, '--', 'sh', '-c', script);

  /** `bellows attach` in a real PTY, under a terminal that answers every query, as the user's would. */
  function attach(name: string, size = { cols: 80, rows: 24 }) {
    const script =
      'before=$(stty -g); sh -c \'echo $$ >pid; exec "$@"\' - "$@"; echo "code $?"; [ "$(stty -g)" = "$before" ] && echo sane; read end';
    const args = ['-c', script, '-', process.execPath, BELLOWS, 'attach', name];
    const pty = spawn('/bin/sh', args, { ...size, env: home.env, cwd: home.home });
    const terminal = openHeadless(size);
    pty.onData((data) => terminal.write(data));
    terminal.onData((data) => pty.write(data));
    onTestFinished(() => pty.kill());
    const text = () => {
      const { normal } = terminal.buffer;
      return Array.from({ length: normal.length }, (_, y) => normal.getLine(y).translateToString(true)).join('\n');
    };
    return {
      pty,
      terminal,
      text,
      shows: (wanted: string | RegExp) => eventually(() => expect(text()).toMatch(wanted)),
      signal: (signal: string) => process.kill(Number(readFileSync(join(home.home, 'pid'), 'utf8')), signal),
    };
  }
  return { home, app, agent, attach };
}

test('attach passes on keys and sizes, asks the outer terminal nothing, and shares the size with another', async () => {
  const { app, agent, attach } = await start();
  const queries = String.raw`\033[6n\033[c`;
  await agent(
    'one',
    `seq 100; stty raw -echo opost; (trap 'stty size </dev/tty' WINCH; echo armed; while :; do sleep 0.05; done) & head -c1; printf '${queries}'; cat -v`,
  );
  await eventually(async () => expect(await app.bellows('screen', 'one')).toContain('armed'));
  const first = attach('one');
  await first.shows(/^1\n2\n[\d\n]*\n100$/m);
  // Or else this could be printed among the keys.
  await first.shows('24 80');
  first.pty.write('>');
  await first.shows('^[[?');
  first.pty.write('é\x03\x1b[200~a\x1cb\x1b[201~END');
  await first.shows('END');
  expect(first.text().replaceAll('\n', '')).toMatch(
    />\^\[\[\d+;\d+R\^\[\[\?[\d;]+cM-CM-\)\^C\^\[\[200~a\^\\b\^\[\[201~END/,
  );

  const hasSize = (size: string) =>
    eventually(async () => expect(await app.bellows('screen', 'one')).toMatch(new RegExp(`${size}\n$`)));
  first.terminal.resize(70, 20);
  first.pty.resize(70, 20);
  await hasSize('20 70');
  const second = attach('one', { cols: 100, rows: 30 });
  await hasSize('30 100');
  await first.shows('30 100');
  first.pty.write('x');
  await hasSize('20 70');
  first.pty.write(DETACH);
  await first.shows(/Detached from one, which keeps running.\ncode 0\nsane/);
  await hasSize('30 100');
  await second.shows(/30 100\s*$/);
});

test('every way out gives the outer terminal back as it was', async () => {
  const { home, app, agent, attach } = await start();
  const { modes, cursor } = stateOf(await terminalAfter({ cols: 80, rows: 24 }, ''));
  await agent('one', `printf '${ALL_MODES}\\033[?1049h\\033[2;9r\\033[41mready'; read line; exit 3`);
  const ways = [
    [(outer) => outer.pty.write(DETACH), /Detached.*\ncode 0\nsane/],
    [(outer) => outer.signal('SIGTERM'), /Detached.*\ncode 0\nsane/],
    [(outer) => outer.pty.write('\r'), /exited with code 3.*\ncode 0\nsane/],
    [() => app.stop('SIGKILL'), /Bellows quit.*\ncode 1\nsane/],
  ] as const;
  for (const [leave, lastWords] of ways) {
    if ((await app.agents())[0].state === 'exited') {
      await attach('one').shows(/one is not running.*\ncode 1\nsane/);
      await app.bellows('restart', 'one');
    }
    const outer = attach('one');
    await outer.shows('ready');
    await eventually(() =>
      expect(outer.terminal.modes).toMatchObject({ mouseTrackingMode: 'any', bracketedPasteMode: true }),
    );
    await leave(outer);
    await outer.shows(lastWords);
    expect(stateOf(outer.terminal)).toMatchObject({
      modes,
      alternate: null,
      pen: '',
      region: [0, 23],
      cursor: { ...cursor, y: 23 },
    });
  }
  expect(await runBellows(home.env, ['attach', 'one'])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('needs a terminal'),
  });
});
