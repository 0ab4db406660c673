import { randomUUID } from 'node:crypto';
import { mkdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { startClaude } from '../support/claude';
import { never, startChats } from '../support/openai';
import { startResponsesApi } from '../support/openai/server';
import { startTestEngine } from '../support/test-engine';

test('a duplicate starts a conversation of its own, even when the arguments name one', async () => {
  const engine = await startTestEngine();
  const claude = await engine.script(startClaude);
  const id = randomUUID();
  const first = await claude.agent({ args: ['--session-id', id] });
  await first.until(({ conversation }) => conversation === id);
  const copy = await engine.call('agents.duplicate', { agent: first.id });
  const { conversation } = await engine.call('agents.wait', { agent: copy.id, state: 'idle' });
  expect(conversation).toMatch(/^[\da-f-]{36}$/);
  expect(conversation).not.toBe(id);
});

test('a conversation that is resumed twice at once opens once', async () => {
  const { engine, chat } = await startChats();
  const { id, ask } = await chat();
  await ask('Plan the retries.');
  await engine.call('carryOver.request', { agent: id });
  const [archived] = await engine.call('archive.search', { query: '' });
  const results = await Promise.allSettled([1, 2].map(() => engine.call('archive.resume', { id: archived.id })));
  expect(results.flatMap(({ reason }) => reason?.message ?? [])).toEqual([expect.stringContaining('is open in')]);
});

test('an archived conversation that its CLI cannot find is refused, and no new one starts in its place', async () => {
  const { engine, chat } = await startChats();
  const { id, ask } = await chat();
  await ask('Plan the retries.');
  await engine.call('carryOver.request', { agent: id });
  const [archived] = await engine.call('archive.search', { query: '' });
  const about = join(engine.dataFolder, 'archive', archived.id, 'about.json');
  writeFileSync(about, JSON.stringify({ ...JSON.parse(readFileSync(about, 'utf8')), conversation: randomUUID() }));
  await expect(engine.call('archive.resume', { id: archived.id })).rejects.toThrow('Could not resume conversation');
});

test('a carry-over of nothing does not hide the first request from the next', async () => {
  const { engine, chat } = await startChats();
  const { id, ask, view } = await chat();
  await engine.call('carryOver.request', { agent: id });
  await ask('Plan the retries.');
  await engine.call('carryOver.request', { agent: id });
  expect(await view()).toMatchObject({
    title: 'Plan the retries. (compacted)',
    summary: expect.stringContaining('## First request\nPlan the retries.'),
  });
});

test('the account that a waiting carry-over leads to cannot be removed until that is given up', async () => {
  const { engine, chat } = await startChats();
  const { api, id, send, until, view } = await chat();
  api.script.push({ hold: never });
  await engine.call('accounts.add', { kind: 'claude', name: 'work' });
  await send('Think for ever.');
  await until(({ state }) => state === 'working');
  await engine.call('carryOver.request', { agent: id, to: 'claude', account: 'work' });
  await expect(engine.call('accounts.remove', { account: 'work' })).rejects.toThrow('is the account of openai');

  await engine.call('agents.stop', { agent: id });
  await engine.call('accounts.remove', { account: 'work' });
  expect(await view()).toMatchObject({ kind: 'openai', state: 'exited' });
});

test("an agent that is carried over from a CLI with no spend comes under its project's cap at once", async () => {
  const engine = await startTestEngine();
  const api = await startResponsesApi();
  onTestFinished(api.close);
  await engine.call('kinds.define', { name: 'mine', definition: { command: 'cat' } });
  await engine.set('budget.dailyTokens', '1m');
  const { id, view } = await engine.create({ kind: 'mine', env: api.env });
  await engine.call('carryOver.request', { agent: id, to: 'openai' });
  expect(await view()).toMatchObject({ kind: 'openai', caps: [{ key: 'budget.dailyTokens' }] });
});

test('an agent whose spend cannot be read says so, and goes on whole once it can', async () => {
  const { engine, chat } = await startChats();
  const { id, ask, view } = await chat();
  await ask('Plan the retries.');
  const { spend } = await view();
  const ledger = join(engine.dataFolder, 'agents', id, 'requests.jsonl');
  await engine.restart(() => {
    renameSync(ledger, `${ledger}.kept`);
    mkdirSync(ledger);
  });
  const { problems } = await engine.call('workspace.watch', {});
  expect(problems).toEqual([expect.stringContaining('Its spend cannot be read')]);
  await expect(engine.call('agents.restart', { agent: id })).rejects.toThrow('Its spend cannot be read');

  await engine.restart(() => {
    rmSync(ledger, { recursive: true });
    renameSync(`${ledger}.kept`, ledger);
  });
  expect(await view()).toMatchObject({ state: 'idle', spend });
});

test('an agent that could not be taken up works on under tmux, and the next start finds it', async () => {
  const engine = await startTestEngine();
  const { id, view } = await engine.create({ backend: 'tmux', args: ['cat'] });
  const { pid } = await view();
  const ledger = join(engine.dataFolder, 'agents', id, 'requests.jsonl');
  await engine.restart(() => mkdirSync(ledger), 'leave');
  await engine.restart(() => rmSync(ledger, { recursive: true }), 'leave');
  expect(await view()).toMatchObject({ pid });
});

test('a closing engine starts nothing for a client that is still there, and leaves the archive alone', async () => {
  const { engine, chat } = await startChats();
  const [{ id }, old] = [await chat(), await chat()];
  await engine.call('agents.archive', { agent: old.id });
  const stored = () => statSync(join(engine.dataFolder, 'agents', old.id, 'state.json')).mtimeMs;
  await engine.restart(() => expect(engine.call('agents.restart', { agent: id })).rejects.toThrow('is closing'));
  const before = stored();
  await engine.restart();
  expect(stored()).toBe(before);
});
