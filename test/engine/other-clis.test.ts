import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { HOUR, MINUTE } from '../../app/quantities';
import { eventually, startTestEngine } from '../support/test-engine';
import { repository } from '../support/throwaway-home';

const command = join(repository, 'test', 'support', 'unknown-cli.cjs');
const contextPattern = 'context: (\\S+) tokens';

async function withCli(definition) {
  const engine = await startTestEngine();
  await engine.call('kinds.define', { name: ' Mine ', definition: { command, ...definition } });
  const heard = (field) =>
    readFileSync(join(engine.project, 'heard.jsonl'), 'utf8')
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line)[field])
      .filter((value) => value !== undefined);
  const start = async (params = {}) => {
    const agent = await engine.create({ kind: 'mine', ...params });
    await agent.shows('>');
    return agent;
  };
  const restart = async (agent) => {
    await engine.call('agents.restart', { agent: agent.id });
    await agent.shows('>');
    return heard('args').at(-1);
  };
  return { engine, heard, start, restart, agent: await start() };
}

test('a defined CLI is metered by estimate, and compacted only by a click at its empty prompt', async () => {
  const { engine, agent, heard } = await withCli({ compact: '/shrink', promptPattern: '^> $', contextPattern });
  const click = () => engine.call('compaction.request', { agent: agent.id });
  await expect(agent.send('hello')).rejects.toThrow('cannot tell when it is safe');
  await agent.keys('grow 160,000\r');
  expect(await agent.until(({ outlook }) => outlook.kind === 'offered')).toMatchObject({
    state: 'unknown',
    context: { tokens: 160_000, estimated: true },
  });
  engine.clock.jumpTo(Date.now() + 2 * HOUR);

  await agent.keys('draft');
  await agent.shows('> draft');
  await expect(click()).rejects.toThrow('not at an empty prompt');
  await agent.keys('\r');
  await agent.shows('Noted.');
  const [first, second] = await Promise.allSettled([click(), click()]);
  expect([first.status, second.status]).toEqual(['fulfilled', 'rejected']);
  expect((await agent.until(({ context }) => context.tokens === 9000)).outlook.kind).toBe('none');
  expect(heard('line')).toEqual(['grow 160,000', 'draft', '/shrink']);
});

test('an idle hour brings an offer, and with no pattern a click still does not answer a dialog', async () => {
  const { engine, agent, heard } = await withCli({ compact: '/shrink' });
  await agent.keys('ask\r');
  await agent.shows('Delete everything?');
  expect((await agent.view()).outlook.kind).toBe('none');
  engine.clock.jumpTo(Date.now() + HOUR + MINUTE);
  await agent.until(({ outlook }) => outlook.kind === 'offered');
  await expect(engine.call('compaction.request', { agent: agent.id })).rejects.toThrow('Enter was not pressed');
  await engine.call('compaction.skip', { agent: agent.id });
  expect((await agent.view()).outlook.kind).toBe('none');
  expect(heard('line')).toEqual(['ask']);
});

test.each(['--paste', '--plain'])("a carry-over takes the screen's text, and a click pastes it: %s", async (args) => {
  const { engine, agent, heard } = await withCli({ args, newArgs: '--name {id}', resumeArgs: '--resume {id}' });
  await agent.keys('the parser drops tabs\r');
  await agent.shows('Noted.');
  // As the window asks for it.
  await engine.call('carryOver.request', { agent: agent.id, to: 'mine', account: 'mine' });
  await eventually(() => expect(heard('args')).toHaveLength(2));
  await agent.shows(/^>$/);
  await engine.call('carryOver.paste', { agent: agent.id });
  await agent.keys('mend it\r');
  await eventually(() => expect(heard('line').at(-1)).toMatch(/drops tabs\sNoted.*\[New user request\]\smend it$/s));
  expect(heard('line')).toHaveLength(2);
  expect(heard('line')[1].includes('\n')).toBe(args === '--paste');
  expect((await agent.view()).summary).toBeNull();
  const [before, after] = heard('args');
  expect(after).toEqual([args, '--name', expect.not.stringContaining(before[2])]);
});

test('each agent resumes its own conversation, and the latest only while it is alone', async () => {
  const { engine, agent, heard, start, restart } = await withCli({ newArgs: '-n {id}', resumeArgs: '--resume {id}' });
  const define = (definition) =>
    engine.call('kinds.define', { name: 'mine', definition: { command, ...definition }, replace: true });
  await define({ resumeArgs: '--continue' });
  expect(await restart(agent)).toEqual(['--continue']);
  await expect(start({ resume: 's-7' })).rejects.toThrow('cannot resume a conversation by its id');

  await define({ resumeArgs: '--resume {id}' });
  const other = await start();
  await other.keys('quit s-42\r');
  await other.until(({ state }) => state === 'exited');
  expect(await restart(other)).toEqual(['--resume', 's-42']);
  expect(await restart(agent)).toEqual(['--resume', heard('args')[0][1]]);

  await define({ resumeArgs: '--continue' });
  expect(await restart(agent)).toEqual([]);
  expect((await agent.view()).limitations).toEqual([expect.stringContaining("another agent's")]);
});

test('a definition in use is kept, and one that breaks in the file costs only its own agents', async () => {
  const { engine, agent } = await withCli({});
  const shell = await engine.create({});
  await expect(engine.call('kinds.remove', { name: 'mine' })).rejects.toThrow('in use by mine');
  const file = join(engine.dataFolder, 'settings.json');
  const broken = { mine: { command, promptPattern: '(' } };
  await engine.restart(() =>
    writeFileSync(file, JSON.stringify({ ...JSON.parse(readFileSync(file, 'utf8')), clis: broken })),
  );

  expect((await agent.until(({ state }) => state === 'exited')).detail).toContain('"mine" is no longer defined');
  await shell.shows('$');
  expect((await engine.call('workspace.watch', {})).problems).toEqual([expect.stringContaining('promptPattern:')]);
  await engine.call('kinds.define', { name: 'mine', definition: { command } });
  await engine.call('agents.restart', { agent: agent.id });
  await agent.shows('>');
  await engine.call('agents.archive', { agent: agent.id });
  await engine.call('kinds.remove', { name: 'MINE' });
  expect(await engine.call('kinds.definitions', {})).toEqual({});
});

test("a program with a preset's name is found without being started, and launches as the preset says", async () => {
  const engine = await startTestEngine(({ home }) => {
    mkdirSync(join(home, 'bin'));
    writeFileSync(join(home, 'bin', 'goose'), '#!/bin/sh\necho "$@" | tee -a "$HOME/started"; cat\n', { mode: 0o755 });
    writeFileSync(join(home, '.bash_profile'), 'PATH="$HOME/bin:/usr/bin:/bin"\n');
  });
  const goose = (await engine.call('kinds.detect', {})).find(({ kind }) => kind === 'goose');
  expect(goose).toMatchObject({ path: join(engine.home, 'bin', 'goose'), support: { features: { spend: false } } });
  expect(existsSync(join(engine.home, 'started'))).toBe(false);
  await expect(engine.create({ kind: 'amp' })).rejects.toThrow('Install Amp: npm install');

  const agent = await engine.create({ kind: 'goose' });
  const { conversation } = await agent.view();
  await agent.shows(`session --name ${conversation}`);
  await engine.call('agents.restart', { agent: agent.id });
  await agent.shows(`session --resume --name ${conversation}`);
  expect(await engine.call('limits.list', {})).toEqual([]);
});

test('a burst of bells is one notice, a watched pane has none, and a reattach repeats none', async () => {
  const engine = await startTestEngine();
  const script = 'while read -r text; do printf "$text"; echo "said $((n+=1))"; done';
  const agent = await engine.create({ name: 'build', args: ['bash', '-c', script] });
  let said = 0;
  const say = (text) => agent.keys(`${text}\r`).then(() => agent.shows(`said ${++said}`));
  const later = () => engine.clock.jumpTo(engine.clock.now() + MINUTE);
  const told = (...bodies) => eventually(() => expect(engine.notices.map(({ body }) => body)).toEqual(bodies));

  await say('\\a'.repeat(50));
  await told('Its terminal rang the bell.');
  expect(engine.notices[0]).toMatchObject({ kind: 'bell', agent: agent.id, title: 'build wants your attention' });

  const window = engine.connect();
  const inWindow = [];
  window.onPush((push) => push.type === 'notice' && inWindow.push(push));
  await window.call('workspace.watch', {});
  await window.call('window.report', { inFront: true, focusedAgent: agent.id, dark: true });
  await say('\\033]9;Seen already\\a');
  const minuteOn = new Promise((resolve) => engine.clock.at(engine.clock.now() + MINUTE, resolve));
  later();
  await minuteOn;
  expect(inWindow).toEqual([]);

  await engine.restart(undefined, 'leave');
  await agent.shows('said 2');
  later();
  await agent.keys('\\a\\033]777;notify;Tests;12 passed\\a\r');
  await told('Its terminal rang the bell.', 'Tests: 12 passed');
});
