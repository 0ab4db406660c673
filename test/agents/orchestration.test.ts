import { appendFileSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { startClaude } from '../support/claude';
import { LIMIT_RESETS_IN } from '../support/claude/server';
import { startCodex } from '../support/codex';
import { addSshMachine } from '../support/machines';
import { makeRepository } from '../support/repository';
import { hasSsh } from '../support/ssh-server';
import { eventually, startTestEngine } from '../support/test-engine';
import { held, promptsTo } from './shared/clis';

/** A task's agent has no variables or arguments of its own, so the models' come from the profile and the settings. */
async function withBoth() {
  const engine = await startTestEngine();
  const { call, home, project } = engine;
  const [claude, codex] = [await engine.script(startClaude), await engine.script(startCodex)];
  for (const [name, value] of Object.entries(claude.env))
    appendFileSync(join(home, '.bash_profile'), `export ${name}='${value}'\n`);
  await call('settings.set', { key: 'arguments', value: claude.args.join(' '), scope: { kind: 'claude' } });
  await engine.restart();
  const add = (prompt: string, kinds = ['claude'], more = {}) =>
    call('tasks.add', { cwd: project, prompt, kinds, ...more });
  const tasks = async () => (await call('workspace.watch', {})).tasks;
  const phasesAre = (...phases: string[]) =>
    eventually(async () => expect((await tasks()).map(({ phase }) => phase)).toEqual(phases));
  return { engine, call, claude, codex, add, tasks, phasesAre };
}

test('one message reaches several agents, and a relay passes replies both ways for its rounds, across a restart', async () => {
  const { engine, call, claude, codex } = await withBoth();
  const [author, critic] = [await claude.agent({ name: 'author' }), await codex.agent({ name: 'critic' })];
  await engine.create({ name: 'plain' });
  const broadcast = (...agents: string[]) => call('messages.broadcast', { agents, text: 'Hello' });
  await expect(broadcast('author', 'plain')).rejects.toThrow('cannot tell when it is safe');
  claude.script.main.push({ text: '/plan one' }, { text: 'plan two' });
  expect(await broadcast('author', 'critic', 'AUTHOR')).toEqual(['author', 'critic']);
  await Promise.all([author.idle(), critic.idle()]);

  const relay = { from: 'author', to: 'critic', rounds: 2, back: true, now: true, note: 'Find the flaws.' };
  await expect(call('relays.add', { ...relay, to: 'plain' })).rejects.toThrow('cannot tell when plain has finished');
  await expect(call('relays.add', { ...relay, rounds: 0 })).rejects.toThrow('from 1 to 50 rounds');
  const { reply, release } = held({ text: 'flaw one' });
  codex.script.main.push(reply, { text: 'flaw two' });
  await call('relays.add', relay);
  await eventually(() => expect(promptsTo(codex)).toHaveLength(2));
  await engine.restart(release, 'leave');

  await eventually(() => expect(promptsTo(claude)).toHaveLength(3));
  await author.idle();
  const from = (name: string, ...parts: string[]) => [`Passed on from the agent "${name}".`, ...parts].join('\n\n');
  expect(promptsTo(claude)).toEqual(['Hello', from('critic', 'flaw one'), from('critic', 'flaw two')]);
  expect(promptsTo(codex)).toEqual([
    'Hello',
    from('author', relay.note, '/plan one'),
    from('author', relay.note, 'plan two'),
  ]);
  expect((await call('workspace.watch', {})).relays).toEqual([]);
});

test('a race gives each CLI a worktree, and keeping one loses nothing of the other', async () => {
  const { engine, call, claude, codex, add, phasesAre } = await withBoth();
  await expect(add('Write it')).rejects.toThrow('not in a git repository');
  makeRepository(engine.home, engine.project, { 'a.txt': 'one\n' });
  await expect(add('Write it', ['claude', 'shell'])).rejects.toThrow('cannot tell when it is safe');
  await expect(add('Write it', ['claude'], { budget: 'lots' })).rejects.toThrow('"lots" is not a size');

  claude.script.main.push({ run: 'seq 3 > b.txt' });
  codex.script.main.push({ run: 'seq 5 > b.txt' });
  const [first] = await add('Write it', ['claude', 'codex']);
  await phasesAre('done', 'done');
  const agents = await eventually(async () => {
    const views = await call('agents.list', {});
    expect(Object.fromEntries(views.map(({ name, worktree }) => [name, worktree.added]))).toEqual({
      'claude-write-it': 3,
      'codex-write-it': 5,
    });
    return views;
  });
  expect(await call('tasks.keep', { task: first.number })).toEqual(['codex-write-it']);
  expect(await call('agents.list', {})).toMatchObject([{ name: 'claude-write-it', budget: { limit: 2_000_000 } }]);
  for (const { cwd } of agents) expect(existsSync(join(cwd, 'b.txt'))).toBe(true);
  await phasesAre();
});

test('a queue runs one task at a time, goes on after a restart, and waits out a usage limit', async () => {
  const { engine, call, claude, add, tasks, phasesAre } = await withBoth();
  makeRepository(engine.home, engine.project, { 'a.txt': 'one\n' });
  await engine.set('tasks.parallel', '1');
  claude.script.main.push({ run: 'true' }, held().reply, {}, { status: 429 });
  await add('first');
  await eventually(async () => {
    expect(promptsTo(claude)).toHaveLength(2);
    expect((await call('agents.get', { agent: 'first' })).queue).toEqual([]);
  });
  for (const prompt of ['third', 'second']) await add(prompt);
  await call('tasks.next', { task: 3 });
  await phasesAre('waiting', 'running', 'waiting');

  await engine.restart();
  await phasesAre('running', 'done', 'waiting');
  await eventually(async () =>
    expect(await call('agents.get', { agent: 'second' })).toMatchObject({ state: 'limited', queue: [{}] }),
  );
  await engine.set('tasks.parallel', '2');
  await eventually(async () => expect((await tasks())[2].detail).toContain('usage limit'));
  expect(promptsTo(claude).map((prompt) => prompt.split('\n').at(-1))).toEqual([
    'first',
    'first',
    'Continue.',
    'second',
  ]);

  engine.clock.jumpTo(Date.now() + LIMIT_RESETS_IN + 60_000);
  await eventually(() => expect(promptsTo(claude).at(4)).toMatch(/Continue\.$/));
  await eventually(async () => expect((await tasks())[2].phase).toBe('running'));
});

test.runIf(hasSsh)('a queue is spread over machines, and goes round one where it cannot start', async () => {
  const { engine, call, add, tasks, phasesAre } = await withBoth();
  const { git } = makeRepository(engine.home, engine.project, { 'a.txt': 'one\n' });
  await addSshMachine(engine);
  await engine.set('tasks.parallel', '0');
  await engine.set('tasks.machines', 'gone=1 FAR=1:~/project local=1');
  for (const prompt of ['one', 'two', 'three']) await add(prompt, ['codex']);
  await engine.set('tasks.parallel', null);
  await phasesAre('done', 'done', 'done');
  expect(await tasks()).toMatchObject([{}, { machine: 'far' }, { machine: null }]);
  expect(await call('agents.get', { agent: 'two' })).toMatchObject({
    machine: 'far',
    project: engine.project,
    clone: engine.project,
    worktree: { branch: 'bellows/two' },
  });
  expect(git('branch', '--list', 'bellows/*').split('\n')).toHaveLength(3);
  expect((await call('workspace.watch', {})).problems).toEqual([
    expect.stringContaining('No task could start on gone'),
  ]);

  // An agent that one of them starts stays on its machine.
  await call('mcp.switch', { name: 'bellows', on: true, scope: { agent: 'two' } });
  await engine.connect('user', 'two').call('peers.start', { name: 'kid', prompt: 'Go' });
  expect(await call('agents.get', { agent: 'kid' })).toMatchObject({ machine: 'far' });
});

test('a message that a crash left in the outbox is queued once, whether or not its agent already has it', async () => {
  const { engine, claude } = await withBoth();
  const agent = await claude.agent();
  await engine.call('agents.stop', { agent: agent.id });
  await agent.send('stored');
  const [{ id }] = (await agent.view()).queue;
  const file = join(engine.dataFolder, 'orchestration.json');
  const outbox = [id, 'other'].map((each) => ({ id: each, agent: agent.id, text: 'posted' }));
  await engine.restart(() => writeFileSync(file, JSON.stringify({ version: 1, outbox })));
  await eventually(() => expect(JSON.parse(readFileSync(file, 'utf8')).outbox).toEqual([]));
  expect((await agent.view()).queue.map(({ text }) => text)).toEqual(['stored', 'posted']);
});
