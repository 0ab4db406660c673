import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { startClaude } from '../support/claude';
import { startChats } from '../support/openai';
import { eventually } from '../support/test-engine';

test('a chat reads its own worktree, stops at its cap before the next request, and tells when it has finished', async () => {
  const { engine, chat } = await startChats();
  const git = (...args: string[]) =>
    execFileSync('git', args, { cwd: engine.project, env: { PATH: process.env.PATH, HOME: engine.home } });
  git('init', '-q');
  git('-c', 'user.name=A', '-c', 'user.email=a@example.com', 'commit', '-qm', 'Start', '--allow-empty');
  const { api, id, ask, settled, set, shows, view } = await chat(
    {},
    { budget: '5k', args: ['--model', 'gpt-5.5'], worktree: true },
  );
  writeFileSync(join((await view()).cwd, 'plan.md'), 'Ship on Friday.\n');
  api.script.push({ thinks: 6000, calls: [['read', { path: 'plan.md' }]] }, { text: 'On Friday.' });
  expect(await ask('When?')).toMatchObject({ state: 'over-budget', pid: null, model: 'gpt-5.5', spend: api.billed });
  expect(api.requests).toHaveLength(1);

  await set('chat.model', 'gpt-6-luna');
  await engine.call('budget.raise', { agent: id, limit: '1m' });
  expect(await settled()).toMatchObject({ state: 'idle', model: 'gpt-6-luna', lastReply: 'On Friday.', unread: true });
  expect(api.requests[1].body).toMatchObject({ model: 'gpt-6-luna' });
  expect(api.requests[1].context).toContainEqual(expect.objectContaining({ output: '1\tShip on Friday.' }));
  await shows('> When?\n\n[read plan.md]');
  await eventually(() => expect(JSON.stringify(engine.notices)).toContain('openai finished'));
  await expect(chat({}, { args: ['--yolo'] })).rejects.toThrow('The chat takes one argument');
});

test('a chat is carried over to a CLI and back, and what it left is resumed from the archive', async () => {
  const { engine, chat } = await startChats();
  const claude = await engine.script(startClaude);
  await engine.call('settings.set', { key: 'arguments', value: claude.args.join(' '), scope: { kind: 'claude' } });
  const { api, id, ask, until } = await chat({}, { env: claude.env });
  api.script.push({ text: 'Use an idempotency key.' });
  const { conversation } = await ask('Plan the retries.');

  await engine.call('carryOver.request', { agent: id, to: 'claude' });
  claude.script.main.push({ text: 'Built it.' });
  expect(await ask('Build it.')).toMatchObject({ kind: 'claude', pid: expect.any(Number), lastReply: 'Built it.' });
  expect(claude.requests.find(({ kind }) => kind === 'main').prompt).toContain('Use an idempotency key.');

  await engine.call('carryOver.request', { agent: id, to: 'openai' });
  await until(({ kind }) => kind === 'openai');
  expect(await ask('Review it.')).toMatchObject({ pid: null, backend: null, summary: null });
  expect(api.requests[1].context).toHaveLength(1);
  expect(api.requests[1].prompt).toMatch(/Built it\..*Review it\.$/s);

  const recent = await engine.call('conversations.recent', { kind: 'openai', cwd: engine.project });
  expect(recent.map(({ title }) => title)).toEqual(['Review it.', 'Plan the retries.']);
  const found = (await engine.call('archive.search', { query: 'idempotency' })).find(({ kind }) => kind === 'openai');
  const resumed = await engine.call('archive.resume', { id: found.id });
  expect(resumed).toMatchObject({ conversation, spend: { output: 0 }, context: { tokens: recent[1].contextTokens } });
  await engine.call('messages.send', { agent: resumed.id, text: 'And the timeouts?' });
  await engine.call('agents.wait', { agent: resumed.id, state: 'idle' });
  expect(JSON.stringify(api.requests[2].context)).toContain('Use an idempotency key.');
  expect(api.rejections).toEqual([]);
});
