import { expect, test } from 'vitest';
import { paste } from '../../main/agents/shared/screen/paste';
import { startCodex } from '../support/codex';
import { startTestEngine } from '../support/test-engine';

const ESC = '\x1b';
const typed = (text: string) => `${paste(`${text} `)}\t`;
const total = (tokens: object) => Object.values(tokens).reduce((sum, part) => sum + part, 0);

test('the meter follows a rewind, /fork, /new, /resume and a restart before the next message', async () => {
  const engine = await startTestEngine();
  const model = await engine.script(startCodex);
  model.script.main.push({ context: 30_000 }, { context: 60_000 }, { context: 45_000 }, { context: 20_000 });
  const agent = await model.agent({ args: ['--model', 'gpt-6.3-astra', 'the first prompt'] });
  const meter = (tokens?: number) => agent.until((now) => now.context?.tokens === tokens && now.state === 'idle');
  const { conversation: first } = await meter(30_000);
  await agent.keys(typed('two'));
  await meter(60_000);

  await agent.keys(ESC);
  await agent.shows('esc again');
  await agent.keys(ESC);
  await agent.shows('rewind');
  await agent.keys('\r');
  expect((await meter(30_000)).conversation).toBe(first);
  await agent.shows('Conversation reverted');
  await agent.keys('\x03');
  await agent.shows('Ask Codex');

  await agent.keys(typed('/fork'));
  const { conversation: fork } = await agent.until((now) => now.conversation !== first && now.context);
  await meter(30_000);
  await agent.shows('Fork created');
  await agent.keys(typed('three'));
  await meter(45_000);

  await agent.keys(typed('/new'));
  expect((await meter(undefined)).conversation).not.toBe(fork);
  await agent.shows('← for agents');
  await agent.keys(typed('four'));
  const { conversation: fresh } = await meter(20_000);

  await agent.keys(typed(`/resume ${first}`));
  expect((await meter(30_000)).conversation).toBe(first);

  await engine.restart();
  await agent.shows('the first prompt');
  const resumed = await meter(30_000);
  expect(resumed).toMatchObject({ conversation: first, context: { window: 258_400 }, limitations: [] });
  expect(total(resumed.spend)).toBe(155_000);
  const prompts = model.requests.filter(({ kind }) => kind === 'main').map(({ prompt }) => prompt);
  expect(prompts).toEqual(['the first prompt', 'two', 'three', 'four']);

  const recent = await engine.call('conversations.recent', { kind: 'codex', cwd: engine.project });
  expect(Object.fromEntries(recent.map(({ id, contextTokens }) => [id, contextTokens]))).toEqual({
    [`${first}`]: 30_000,
    [`${fork}`]: 45_000,
    [`${fresh}`]: 20_000,
  });
});

test('S3: a subagent keeps the agent working until it ends, and a side chat is never its conversation', async () => {
  const engine = await startTestEngine();
  const model = await engine.script(startCodex);
  let release = () => {};
  model.script.main.push({ spawn: 'Count the files', context: 30_000 }, { text: 'It is on it.' });
  model.script.subagent.push({ context: 70_000, hold: new Promise<void>((resolve) => (release = resolve)) });
  const agent = await model.agent({ prompt: 'Delegate' });

  await agent.until((now) => now.lastReply === 'It is on it.');
  await agent.send('Next');
  // Long enough for a turn with no subagent to have settled.
  const { stateSince } = await agent.view();
  await agent.until(() => Date.now() > stateSince + 3000);
  expect(await agent.view()).toMatchObject({ state: 'working', queue: [{ status: 'queued' }] });
  await engine.call('messages.withdraw', { agent: agent.id, id: (await agent.view()).queue[0].id });
  expect(engine.notices).toEqual([]);

  release();
  const { conversation, context, spend } = await agent.idle();
  expect([context?.tokens, total(spend)]).toEqual([30_000, 130_000]);
  await expect.poll(() => engine.notices.map(({ kind }) => kind)).toEqual(['finished']);

  await agent.keys(typed('/side What is this?'));
  const aside = await agent.until((now) => total(now.spend) === 130_500);
  expect(aside).toMatchObject({ conversation, context: { tokens: 30_000 }, state: 'working' });
});

test('S3: a command that runs on in the background leaves the agent idle, with one notice', async () => {
  const engine = await startTestEngine();
  const model = await engine.script(startCodex);
  model.script.main.push({ run: 'sleep 600 >/dev/null 2>&1 &', context: 80_000 }, { text: 'The server is up.' });
  const agent = await model.agent({ prompt: 'Start the server' });

  const view = await agent.until((now) => now.state === 'idle' && now.lastReply === 'The server is up.');
  expect(view.outlook).toMatchObject({ kind: 'scheduled', trigger: 'idle' });
  expect(view.cache).toMatchObject({ lifetime: 30 * 60_000, estimated: true });
  await expect.poll(() => engine.notices.map(({ kind }) => kind)).toEqual(['finished']);
});
