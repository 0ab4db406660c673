import { appendFileSync, existsSync, mkdirSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { processTable } from '../../main/machines/process-table';
import { sayLast, script } from '../support/scripts';
import { filesHolding } from '../support/search-files';
import { eventually, startTestEngine } from '../support/test-engine';

test("a command that only the shell's profile puts on PATH is found, with the profile's variables (P1)", async () => {
  const engine = await startTestEngine(({ home }) => {
    mkdirSync(join(home, 'bin'));
    writeFileSync(join(home, 'bin', 'mine'), '#!/bin/sh\necho "found $TWO_LINES"; cat', { mode: 0o755 });
    appendFileSync(join(home, '.bash_profile'), 'echo noise\nPATH=~/bin:$PATH\nexport TWO_LINES="a\nb"\nsleep 3 &\n');
  });
  await (await engine.create({ args: ['mine'] })).shows('found a\nb');
});

test('arguments, variables, name and settings survive a restart, a duplicate and a new engine', async () => {
  const engine = await startTestEngine();
  await engine.call('settings.set', {
    key: 'arguments',
    value: 'sh -c',
    scope: { kind: 'shell', project: engine.project },
  });
  const agent = await engine.create({ name: 'one', args: ['echo "pid $$ has $KEY"; cat'], env: { KEY: 'hush-hush' } });
  const runs = async (each) => each.shows(`pid ${(await each.until((view) => view.pid)).pid} has hush-hush`);
  await runs(agent);
  await agent.set('compaction.threshold', '90k');
  await engine.call('agents.rename', { agent: 'ONE', name: 'uno' });
  await engine.call('agents.restart', { agent: 'uno' });
  await runs(agent);
  await engine.call('agents.duplicate', { agent: 'uno' });
  await engine.call('agents.stop', { agent: 'uno-2' });
  await engine.call('workspace.saveLayout', { layout: { panes: 2 } });

  await engine.restart();
  await runs(agent);
  const workspace = await engine.call('workspace.watch', {});
  expect(Object.values(workspace.agents)).toMatchObject([{ name: 'uno' }, { name: 'uno-2', state: 'exited' }]);
  expect(workspace).toMatchObject({ layout: { panes: 2 }, projects: [{ folder: engine.project, name: 'project' }] });
  expect(workspace.settings.filter((scope) => scope.values['compaction.threshold'] === '90k')).toHaveLength(2);

  expect(filesHolding(engine.dataFolder, 'hush-hush')).toEqual([join(engine.dataFolder, 'secrets.json')]);
  expect(statSync(join(engine.dataFolder, 'secrets.json')).mode & 0o077).toBe(0);
});

test('an archived agent frees its name, and comes back on a restart', async () => {
  const engine = await startTestEngine();
  const old = await engine.create({ name: 'work' });
  await engine.call('agents.archive', { agent: 'work' });
  expect(await engine.call('agents.list', {})).toEqual([]);
  await engine.create({ name: 'work' });
  await engine.call('agents.restart', { agent: old.id });
  expect(await old.view()).toMatchObject({ name: 'work-2', archived: false, pid: expect.any(Number) });
});

test('bad requests are refused with their cause, and leave nothing behind', async () => {
  const engine = await startTestEngine();
  const bystander = await engine.create({ name: 'taken', args: ['cat'] });
  const refusals = [
    [{ name: ' Taken ' }, 'already exists'],
    [{ name: 'a\nb' }, 'on one line'],
    [{ kind: 'nonesuch' }, 'Choose from claude, codex'],
    [{ kind: 'claude', env: { PATH: '/usr/bin' } }, '"claude" was not found on your PATH. Install Claude Code'],
    [{ kind: 'codex', resume: '../../x' }, 'has no conversation'],
    [{ cwd: join(engine.project, 'missing') }, 'does not exist'],
    [{ cwd: '~/.bashrc' }, 'is a file'],
    [{ env: { 'A=B': 'c' } }, 'cannot name a variable'],
    [{ prompt: 'hello' }, 'Use bellows keys'],
    [{ args: 'no list' }, 'args: '],
  ];
  for (const [params, cause] of refusals) await expect(engine.create(params)).rejects.toThrow(cause);
  const twins = await Promise.allSettled([engine.create({ name: 'twin' }), engine.create({ name: 'twin' })]);
  expect(twins.map((twin) => twin.status).sort()).toEqual(['fulfilled', 'rejected']);

  await engine.restart();
  expect(readdirSync(join(engine.dataFolder, 'agents'))).toHaveLength(2);
  await bystander.until((view) => view.pid);
  await bystander.keys('still here\r');
  await bystander.shows('still here\nstill here');
});

test('a program that exits at once says how, and a wait for it fails with that', async () => {
  const engine = await startTestEngine();
  const agent = await engine.create({ name: 'brief', ...script(`${sayLast('no licence')}; exit 3`) });
  await engine.call('agents.wait', { agent: 'brief', state: 'exited' });
  await expect(engine.call('agents.wait', { agent: 'brief', state: 'idle' })).rejects.toThrow(
    'brief is exited, not idle: Shell exited with code 3: no licence',
  );
  await eventually(() => expect(engine.notices).toMatchObject([{ agent: agent.id, kind: 'failed' }]));
  const mute = await engine.create(script('exit 4'));
  expect((await mute.until((view) => view.state === 'exited')).detail).toContain('exited with code 4');
  await eventually(() => expect(engine.notices.slice(1)).toMatchObject([{ agent: mute.id, kind: 'failed' }]));
});

test('an agent whose folder has gone says so at the next start, and can be started once it is back', async () => {
  const engine = await startTestEngine();
  const agent = await engine.create({});
  await engine.restart(() => rmSync(engine.project, { recursive: true }));
  expect((await agent.until((view) => view.state === 'exited')).detail).toContain('does not exist');
  mkdirSync(engine.project);
  await engine.call('agents.restart', { agent: agent.id });
  await agent.shows('$');
});

test.runIf(existsSync('/proc/self/fd'))(
  '50 panes whose children ignore signals leave no process or descriptor (P3)',
  async () => {
    const engine = await startTestEngine();
    const openAndClose = async () => {
      const stubborn =
        'trap "" HUP TERM; sleep 600 & a=$!; setsid sleep 600 & b=$!; (sleep 600 & echo "pids $$ $a $b $!."); wait';
      const agent = await engine.create(script(stubborn));
      await agent.shows(/pids .*\./);
      const pids = (await agent.screen()).match(/\d+/g).map(Number);
      await engine.call('agents.archive', { agent: agent.id });
      return pids;
    };
    const descriptors = () => readdirSync('/proc/self/fd').length;
    await openAndClose();
    const before = descriptors();

    const pids = (await Promise.all(Array.from({ length: 50 }, openAndClose))).flat();
    expect(pids).toHaveLength(200);
    expect((await processTable()).filter(({ pid }) => pids.includes(pid))).toEqual([]);
    await eventually(() => expect(descriptors()).toBeLessThanOrEqual(before));
  },
);

test("the editor gets the agent's folder as one argument", async () => {
  const engine = await startTestEngine();
  const cwd = join(engine.project, 'a b; c');
  mkdirSync(cwd);
  const { id: agent } = await engine.create({ cwd });
  await engine.set('editor', 'nonesuch');
  await expect(engine.call('agents.openInEditor', { agent })).rejects.toThrow('No editor was found');
  await engine.set('editor', `sh -c 'touch "$0/opened"'`);
  await engine.call('agents.openInEditor', { agent });
  await eventually(() => expect(readdirSync(cwd)).toEqual(['opened']));
});
