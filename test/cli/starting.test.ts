import { chmodSync, existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { lockFolder, newestClaim } from '../../main/transport/claims';
import { lockDataFolder } from '../../main/transport/lock';
import { runBellows, serveApp } from '../support/served-app';
import { makeThrowawayHome } from '../support/throwaway-home';

function setUp() {
  const { home, env, remove } = makeThrowawayHome();
  onTestFinished(remove);
  async function serve(variables = {}, args?: string[]) {
    const app = await serveApp({ ...env, ...variables }, args);
    onTestFinished(async () => void (await app.stop()));
    return app;
  }
  return { home, env, serve };
}

test('starts at the same moment give one engine, also over the lock of a killed one', async () => {
  const { serve } = setUp();
  const killed = await serve();
  await killed.bellows('set', 'compaction.threshold', '120k');
  await killed.stop('SIGKILL');
  await expect(killed.agents()).rejects.toThrow('Bellows is not running');

  const starts = await Promise.all([serve(), serve(), serve()]);
  expect(new Set(starts.map(({ url }) => url)).size).toBe(1);
  await expect.poll(() => starts.map(({ process }) => process.exitCode).sort()).toEqual([0, 0, null]);
  expect(await starts[0].bellows('set', 'compaction.threshold')).toContain('120k');
});

test('of many claims on a data folder exactly one wins, round after round, and old ones are cleared away', async () => {
  const home = setUp().env.BELLOWS_HOME;
  for (let round = 0; round < 20; round++) {
    const claims = await Promise.all(Array.from({ length: 10 }, () => lockDataFolder(home)));
    const winners = claims.filter((claim) => claim !== null);
    await Promise.all(winners.map((winner) => winner.close()));
    expect(winners).toHaveLength(1);
  }
  expect(readdirSync(lockFolder(home))).toEqual(['20']);
});

test.each(['', 'rubbish\0\n', '/no/such/socket'])('a damaged claim, %j, is taken over', async (text) => {
  const home = setUp().env.BELLOWS_HOME;
  mkdirSync(lockFolder(home), { recursive: true });
  writeFileSync(join(lockFolder(home), '7'), text);
  await (await lockDataFolder(home))?.close();
  expect(newestClaim(home)?.number).toBe(8);
});

test.each(['SIGINT', 'SIGTERM', 'SIGHUP'] as const)(
  '%s ends the agents on direct PTYs, and the next start has them',
  async (signal) => {
    const { home, serve } = setUp();
    const app = await serve();
    await app.bellows('new', 'shell', '--backend', 'pty', '--name', 'kept', '--cwd', home);
    const [{ pid }] = await app.agents();
    expect(await app.stop(signal)).toBe(0);
    expect(() => process.kill(Number(pid), 0)).toThrow('ESRCH');
    expect(await (await serve()).agents()).toMatchObject([{ name: 'kept' }]);
  },
);

test('a start that comes while the engine is closing takes over when it has closed', async () => {
  const { home, serve } = setUp();
  const old = await serve();
  const stubborn = 'trap "touch closing" TERM HUP; echo ready; while :; do sleep 1; done';
  await old.bellows('new', 'shell', '--backend', 'pty', '--name', 'slow', '--cwd', home, '--', 'sh', '-c', stubborn);
  await expect.poll(() => old.bellows('screen', 'slow')).toContain('ready');
  const stopped = old.stop();
  await expect.poll(() => existsSync(join(home, 'closing'))).toBe(true);
  const next = await serve();
  expect(await stopped).toBe(0);
  expect(next.url).not.toBe(old.url);
  expect(await next.agents()).toMatchObject([{ name: 'slow' }]);
});

test('a folder that all users share is refused as a data folder, and left as it was', async () => {
  const shared = setUp().env.BELLOWS_HOME;
  mkdirSync(shared);
  chmodSync(shared, 0o1777);
  await expect(lockDataFolder(shared)).rejects.toThrow('shared with other users');
  expect(statSync(shared).mode & 0o7777).toBe(0o1777);
});

test('a data folder too deep for a socket works, and its socket is removed afterwards', async () => {
  const { home, serve } = setUp();
  const BELLOWS_HOME = join(home, 'é'.repeat(100));
  const app = await serve({ BELLOWS_HOME });
  expect(await app.agents()).toEqual([]);
  await app.stop();
  expect(existsSync(dirname(newestClaim(BELLOWS_HOME)?.address ?? ''))).toBe(false);
});

test('serve prints a problem, which would otherwise wait for a window', async () => {
  const { env, serve } = setUp();
  mkdirSync(env.BELLOWS_HOME, { mode: 0o700 });
  writeFileSync(join(env.BELLOWS_HOME, 'settings.json'), '{\n"scopes": [}');
  const app = await serve();
  await expect.poll(app.stderr).toMatch(/^bellows: settings\.json was damaged \(not valid JSON at 2:12\)/);
});

test('a port in use and a data folder that cannot be made are each one line', async () => {
  const { home, env, serve } = setUp();
  const { port } = new URL((await serve()).url);
  expect(await runBellows({ ...env, BELLOWS_HOME: join(home, 'other') }, ['serve', '--port', port])).toMatchObject({
    code: 1,
    stderr: `bellows: Port ${port} is in use. Choose another with --port or browser.port, or 0 for any.\n`,
  });
  const { stderr } = await runBellows({ ...env, BELLOWS_HOME: join(home, '.bashrc', 'data') }, ['serve']);
  expect(stderr).toMatch(/^bellows: Cannot keep data in .* Set BELLOWS_HOME to a folder of your own\.\n$/);
});

test('where the desktop app cannot run, bellows says why in one line and serves', async () => {
  const { home, serve } = setUp();
  const dying = '#!/bin/sh\necho "[1:ERROR:gtk.cc(9)] libgtk is missing" >&2\nexit 127\n';
  writeFileSync(join(home, 'electron'), dying, { mode: 0o755 });
  const cases = [
    [{ DISPLAY: ':0', ELECTRON_OVERRIDE_DIST_PATH: join(home, 'none') }, 'holds no Electron'],
    ...(process.platform === 'linux'
      ? ([
          [{}, 'there is no display'],
          [{ DISPLAY: ':0', ELECTRON_OVERRIDE_DIST_PATH: home }, 'Electron ended at its start (libgtk is missing)'],
        ] as const)
      : []),
  ] as const;
  for (const [variables, reason] of cases) {
    const app = await serve(variables, []);
    expect(await app.agents()).toEqual([]);
    expect(app.stderr().trimEnd().split('\n')).toEqual([expect.stringContaining(reason)]);
    expect(await app.stop()).toBe(0);
  }
});

test('the log that doctor names has the start, a problem and the exit, and none of their words', async () => {
  const { env, serve } = setUp();
  mkdirSync(env.BELLOWS_HOME);
  writeFileSync(join(env.BELLOWS_HOME, 'secrets.json'), 'sk-private');
  // Doctor would otherwise ask every pinned CLI for its version.
  writeFileSync(join(env.HOME, '.bash_profile'), '');
  const app = await serve();
  const [, path] = /^Log +(.*)$/m.exec(await app.bellows('doctor'));
  await app.stop();
  const log = readFileSync(path, 'utf8');
  expect(log).toMatch(/ started, in Node .*\n.* a problem was shown: Error at .*\n.* exited with 0\n$/);
  expect(log).not.toContain('private');
});
