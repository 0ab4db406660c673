import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { runBellows, type ServedApp, serveApp } from '../support/served-app';
import { makeThrowawayHome } from '../support/throwaway-home';

const { home, project, env, remove } = makeThrowawayHome();
const noEngine = { ...env, BELLOWS_HOME: join(home, 'unused') };
let app: ServedApp;
beforeAll(async () => {
  app = await serveApp(env);
  await app.bellows('new', 'shell', '--name', 'standing', '--cwd', project);
});
afterAll(() => app.stop().then(remove));

const agent = async (name: string) => (await app.agents()).find((candidate) => candidate.name === name);
const screenOf = (name: string) => expect.poll(() => app.bellows('screen', name));

test('a shell is made, typed into, stopped, restarted and archived, keeping its arguments and variables', async () => {
  const script = 'echo "$A|$B|$1|$PWD"; exec cat';
  const options = ['--name', 'echoer', '--backend', 'pty', '--cwd', 'project', '--env', 'A=x=y', '--env', 'B=é $HOME'];
  const made = await runBellows(env, ['new', 'shell', ...options, '--', 'sh', '-c', script, 'sh', '--help'], {
    cwd: home,
  });
  expect(made).toEqual({ code: 0, stdout: 'echoer\n', stderr: '' });
  const greeting = `x=y|é $HOME|--help|${project}`;
  await screenOf('echoer').toContain(greeting);
  await app.bellows('keys', 'echoer', '--typed \\n ✓\r');
  await screenOf('echoer').toContain('--typed \\n ✓\n--typed \\n ✓');
  expect(await agent('echoer')).toMatchObject({
    kind: 'shell',
    cwd: project,
    pid: expect.any(Number),
    context: null,
    spend: { input: 0, cacheWrite: 0, cacheRead: 0, output: 0 },
    compactions: [],
  });

  await app.bellows('stop', 'echoer');
  await app.bellows('wait', 'echoer', '--state', 'exited');
  expect(await app.bellows('ls')).toMatch(/^echoer +shell +exited/m);
  await expect(app.bellows('wait', 'echoer')).rejects.toThrow('exited');

  await app.bellows('restart', 'echoer');
  await app.bellows('wait', 'echoer', '--state', 'unknown', '--timeout', '1m');
  await screenOf('echoer').toContain(greeting);
  await app.bellows('keys', 'echoer', 'again\r');
  await screenOf('echoer').toContain('again\nagain');
  await app.bellows('rm', 'echoer');
  expect(await agent('echoer')).toBeUndefined();
});

test('set changes, shows and unsets a value at each scope', async () => {
  const inForce = async (...args: string[]) => (await app.bellows('set', ...args)).split('\n')[1].split(/ {2,}/);
  const key = 'compaction.threshold';
  const scopes = [
    ['global', []],
    ['kind', ['--kind', 'shell']],
    ['project', ['--project', '~/project']],
    ['project', ['--project', `${project}/`, '--kind', 'shell']],
    ['agent', ['--agent', 'standing']],
  ] as const;
  for (const [index, [source, scope]] of scopes.entries()) {
    await app.bellows('set', ...scope, key, `10${index}k`);
    expect(await inForce('--agent', 'standing', key)).toEqual([key, `10${index}k`, source]);
  }
  expect(await inForce('--project', project, key)).toEqual([key, '102k', 'project']);
  for (const [, scope] of scopes) await app.bellows('set', ...scope, '--unset', key);
  expect(await inForce('--agent', 'standing', key)).toEqual([key, '150k', 'default']);

  await app.bellows('set', '--kind', 'claude', 'arguments', '--model opus');
  expect(await inForce('--kind', 'claude', 'arguments')).toEqual(['arguments', '--model opus', 'kind']);
});

test('send takes a message from standard input, and stores it for an agent that cannot take it yet', async () => {
  await app.bellows('new', 'claude', '--name', 'reader', '--cwd', project, '--', '--version');
  await app.bellows('wait', 'reader', '--state', 'exited');
  const sent = await runBellows(env, ['send', 'reader', '-'], { input: '\uFEFFfirst ✓\r\nsecond' });
  expect(sent).toEqual({ code: 0, stdout: '', stderr: '' });
  await app.bellows('send', 'reader', '- a list item');
  expect((await agent('reader'))?.queue.map(({ text }) => text)).toEqual(['first ✓\nsecond', '- a list item']);
});

test.each([
  [['lss'], 'no command "lss"'],
  [['ls', '--jsn'], '--json'],
  [['new'], 'KIND'],
  [['new', 'emacs'], 'emacs'],
  [['new', 'shell', '--cwd', join(home, 'nowhere')], 'nowhere'],
  [['new', 'shell', '--name', 'standing'], 'standing'],
  [['new', 'shell', '--env', 'NOVALUE'], 'NAME=VALUE'],
  [['screen', 'nobody'], 'nobody'],
  [['send', 'standing', 'two', 'words'], 'too many arguments'],
  [['compact', 'standing'], 'compact'],
  [['wait', 'standing', '--state', 'asleep'], 'needs-input'],
  [['wait', 'standing', '--timeout', 'soon'], 'not a duration'],
  [['wait', 'standing', '--state', 'exited', '--timeout', '50ms'], 'standing is unknown'],
  [['set', 'colour', 'red'], 'no setting "colour"'],
  [['set', 'compaction.threshold', 'lots'], 'not a size'],
  [['set', '--agent', 'standing', '--kind', 'shell', 'theme'], 'cannot be used with'],
  [['set', '--unset'], '--unset KEY'],
  [['serve', '--port', '70000'], 'not a port'],
])('%j fails with one line that says %j', async (args, cause) => {
  const { code, stdout, stderr } = await runBellows(env, args);
  expect({ code, stdout }).toEqual({ code: 1, stdout: '' });
  expect(stderr).toMatch(/^bellows: .+\n$/);
  expect(stderr).toContain(cause);
});

test('with no engine, help and doctor work and the rest say how to start one', async () => {
  const { stdout: help } = await runBellows(noEngine, ['--help']);
  for (const command of 'serve new ls send keys screen wait compact set stop restart rm doctor'.split(' ')) {
    expect(help).toMatch(new RegExp(`^  ${command} `, 'm'));
  }
  expect((await runBellows(noEngine, ['send', '--help'])).stdout).toContain('Usage: bellows send');
  const { stdout: report } = await runBellows(noEngine, ['doctor']);
  expect(report).toMatch(/^claude +\d+\.\d+\.\d+ .*compaction/m);
  expect(report).toMatch(/^codex +\d+\.\d+\.\d+ .*compaction/m);
  expect(report).toMatch(/^tmux /m);
  expect((await runBellows(noEngine, ['ls'])).stderr).toMatch(/not running .* "bellows serve"/);
});

test('a client command loads no engine, schema or web code', async () => {
  const probe = join(home, 'probe.cjs');
  const sources = "Object.keys(require.cache).map((file) => require('fs').readFileSync(file, 'utf8')).join('')";
  writeFileSync(probe, `process.on('exit', () => require('fs').writeFileSync(__filename + '.out', ${sources}));`);
  await runBellows({ ...env, NODE_OPTIONS: `--require "${probe}"` }, ['ls']);
  const loaded = readFileSync(`${probe}.out`, 'utf8');
  expect(loaded.includes('agents.list')).toBe(true);
  expect(['startEngine', 'ZodError', 'WebSocketServer', 'node-pty'].filter((name) => loaded.includes(name))).toEqual(
    [],
  );
});
