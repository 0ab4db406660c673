import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { HOUR, MINUTE } from '../../app/quantities';
import { LIMIT_RESETS_IN } from '../support/claude/server';
import { ESCAPE, entered, held, startClaudeSession } from '../support/claude/session';
import { eventually } from '../support/test-engine';

test('S3: a running subagent keeps the agent working, and a background shell does not', async () => {
  const { engine, model, reply } = await startClaudeSession();
  const agent = await model.agent();
  const subagent = held();
  model.script.subagent.push(subagent);
  reply({ spawn: 'look around' }, { text: 'Started it.' }, { text: 'All done.' });
  await agent.send('delegate');
  expect(await agent.until((now) => now.lastReply === 'Started it.')).toMatchObject({ state: 'working' });

  subagent.release();
  await agent.idle();
  const bodies = () => engine.notices.map(({ body }) => body);
  await eventually(() => expect(bodies()).toEqual([expect.stringContaining('All done.')]));

  const input = { command: 'sleep 600', run_in_background: true };
  reply({ tool: { name: 'Bash', input } }, { text: 'Serving.', context: 90_000 });
  const serving = await agent.turn('start the server');
  expect(serving.outlook).toMatchObject({ kind: 'scheduled', trigger: 'idle' });
  await eventually(() => expect(bodies().slice(1)).toEqual([expect.stringContaining('Serving.')]));
});

test('a subagent that the user stops leaves the agent idle', async () => {
  const { model, reply } = await startClaudeSession();
  const agent = await model.agent();
  model.script.subagent.push(held());
  reply({ spawn: 'never ends' }, { text: 'Started it.' });
  await agent.send('delegate');
  await agent.until((now) => now.lastReply === 'Started it.');

  await agent.keys(entered('/tasks'));
  await agent.shows('x to stop');
  await agent.keys('x');
  await agent.idle();
});

test('a one-hour cache is known again after a resume, and is compacted 5 minutes before it expires', async () => {
  const { engine, model, reply } = await startClaudeSession();
  const first = await model.agent();
  reply({ context: 90_000, hourCache: true });
  const sentAt = Date.now();
  const { cache, conversation } = await first.turn('think');
  expect(cache).toMatchObject({ lifetime: HOUR, estimated: false });
  expect(cache?.expiresAt).toSatisfy((time: number) => time > sentAt + HOUR && time < Date.now() + HOUR);
  await engine.call('agents.stop', { agent: first.id });

  const recent = await engine.call('conversations.recent', { kind: 'claude', cwd: engine.project });
  expect(recent).toMatchObject([{ id: conversation, contextTokens: 90_000 }]);
  const agent = await model.agent({ resume: conversation ?? '' });
  const at = (cache?.expiresAt ?? 0) - 5 * MINUTE;
  expect(await agent.idle()).toMatchObject({ cache, outlook: { kind: 'scheduled', trigger: 'idle', at } });

  engine.clock.jumpTo(at);
  expect((await agent.until((now) => now.compactions.length > 0)).compactions).toMatchObject([{ trigger: 'idle' }]);
});

test('the meter follows a rewind, a fork, /clear and /resume, and each request is counted once', async () => {
  const { model, reply } = await startClaudeSession();
  const agent = await model.agent();
  reply({ context: 40_000 }, { context: 90_000 });
  await agent.turn('one');
  const original = await agent.turn('two');

  await agent.keys(entered('/rewind'));
  await agent.shows('❯ (current)');
  await agent.keys('\x1b[A');
  await agent.shows(/ {2}❯ two/);
  await agent.keys('\r');
  await agent.shows('1. Restore conversation');
  await agent.keys('\r');
  await agent.until((now) => now.context?.tokens === 40_000 && now.state === 'idle');
  // The rewound prompt is back in the box.
  reply({ context: 50_000 });
  await agent.keys('\r');
  await agent.until((now) => now.context?.tokens === 50_000 && now.state === 'idle');

  await agent.keys(entered('/branch'));
  const fork = await agent.until(
    (now) => now.conversation !== original.conversation && now.context?.tokens === 50_000 && now.state === 'idle',
  );
  await agent.keys(entered('/clear'));
  const cleared = await agent.until((now) => now.conversation !== fork.conversation && now.state === 'idle');
  expect(cleared.context).toBeNull();

  await agent.keys(entered(`/resume ${original.conversation}`));
  const { spend } = await agent.until(
    (now) => now.conversation === original.conversation && now.context?.tokens === 50_000,
  );
  expect(spend.input + spend.cacheWrite + spend.cacheRead).toBe(40_000 + 90_000 + 50_000);
});

test('a compaction ends, unrecorded, when there is nothing to compact, on Esc and on an API error', async () => {
  const { engine, model, reply } = await startClaudeSession();
  const agent = await model.agent();
  await agent.idle();
  await engine.call('compaction.request', { agent: agent.id });
  await agent.shows('Not enough messages');
  reply({ context: 90_000 });
  await agent.turn('grow');

  model.script.compaction.push(held(), { status: 500 });
  await engine.call('compaction.request', { agent: agent.id });
  await eventually(() => expect(model.script.compaction).toHaveLength(1));
  await agent.until((now) => now.state === 'compacting');
  await agent.keys(ESCAPE);
  await agent.idle();

  // Esc put the command back in the box.
  await agent.keys('\r');
  const view = await agent.until((now) => now.outlook.kind === 'stopped' && now.state === 'idle');
  expect(view.outlook).toMatchObject({ reason: expect.stringContaining('API Error: 500') });
  expect(view.compactions).toEqual([]);
});

test("a subscription's usage limit holds the agent until the reset that the CLI reports", async () => {
  const { engine, model, reply } = await startClaudeSession();
  const agent = await model.agent({ env: { ANTHROPIC_API_KEY: '', CLAUDE_CODE_OAUTH_TOKEN: 'made-up' } });
  reply({ status: 429 });
  await agent.send('one too many');
  await agent.until((now) => now.state === 'limited' && now.detail?.includes('5-hour limit'));

  // Changing a setting makes the engine decide at once, at the new time.
  engine.clock.jumpTo(Date.now() + LIMIT_RESETS_IN - 10 * MINUTE);
  await agent.set('compaction.notice', '1s');
  expect(await agent.view()).toMatchObject({ state: 'limited' });
  engine.clock.jumpTo(Date.now() + LIMIT_RESETS_IN);
  await agent.idle();
});

test('a restart keeps the arguments and the worktree, and repeats neither the first prompt nor the session id', async () => {
  const { engine, model, reply, prompts } = await startClaudeSession();
  const git = (line: string) =>
    execFileSync('git', line.split(' '), { cwd: engine.project, env: { HOME: engine.home, PATH: process.env.PATH } });
  git('init --quiet');
  git('-c user.name=test -c user.email=test@example.com commit --allow-empty --message start');
  const id = '22222222-2222-4222-8222-222222222222';
  const notePlace = { run: 'pwd >> "$HOME/places"' };
  reply(notePlace, { context: 60_000 }, notePlace);
  const agent = await model.agent({ args: ['--worktree', '--session-id', id, '--model', 'sonnet', 'begin here'] });
  await agent.until((now) => now.lastReply && now.state === 'idle');

  await engine.call('agents.restart', { agent: agent.id });
  const view = await agent.turn('again');
  expect(view).toMatchObject({
    conversation: id,
    context: { tokens: 60_000 },
    model: expect.stringMatching(/sonnet/i),
  });
  expect(prompts()).toEqual(['begin here', 'begin here', 'again', 'again']);
  const folder = join(engine.project, '.claude', 'worktrees');
  const worktrees = readdirSync(folder).map((name) => `${join(folder, name)}\n`);
  expect(readFileSync(join(engine.home, 'places'), 'utf8')).toBe(worktrees.join('').repeat(2));
});
