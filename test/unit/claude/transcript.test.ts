import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { HOUR, MINUTE } from '../../../app/quantities';
import { parseLine } from '../../../main/agents/claude/transcript-lines';

const recordsOf = (name: string) =>
  readFileSync(new URL(`../../fixtures/claude/${name}`, import.meta.url), 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
const records = recordsOf('conversation.jsonl');
const reply = records.find(({ type }) => type === 'assistant');
const replyWith = (usage: object, fields: object = {}) =>
  parseLine({ ...reply, ...fields, message: { ...reply.message, usage: { ...reply.message.usage, ...usage } } });

test("a conversation's three files add up to the totals that the CLI itself recorded for its model", () => {
  const lines = [
    ...records,
    ...recordsOf('conversation/subagents/agent-a7cac1b10253dc57b.jsonl'),
    ...recordsOf('conversation/subagents/model-calls/calls.jsonl.record'),
  ].map(parseLine);
  const requests = new Map();
  for (const line of lines) {
    if (line?.kind === 'reply') requests.set(line.request.id, line.request);
    if (line?.kind === 'call-answered') requests.set(line.id, line.usage);
  }
  const total = (part: string) => [...requests.values()].reduce((sum, usage) => sum + usage[part], 0);
  expect(['input', 'cacheWrite', 'cacheRead', 'output'].map(total)).toEqual([100, 10_000, 497_400, 4177]);
});

test('tool results, commands and summaries are not prompts', () => {
  const prompts = records.map(parseLine).flatMap((line) => (line?.kind === 'prompt' ? line.text.split('\n')[0] : []));
  expect(prompts).toEqual(['create a.txt', 'use a subagent', '<task-notification>', 'grow', 'continue']);
});

test('a compaction gives its sizes and cause', () => {
  expect(records.map(parseLine).filter((line) => line?.kind === 'compacted')).toMatchObject([
    { before: 154_000, after: 3061, cause: 'command' },
  ]);
});

test("the cache's lifetime follows what was written, and else what was asked for", () => {
  const asked = { promptCacheRequested: '1h' };
  expect(replyWith({}, asked)).toMatchObject({ cacheLifetime: 5 * MINUTE });
  expect(replyWith({ cache_creation: { ephemeral_1h_input_tokens: 1000 } })).toMatchObject({
    cacheLifetime: HOUR,
    request: { cacheWriteHour: 1000 },
  });
  expect(replyWith({ cache_creation_input_tokens: 0 }, asked)).toMatchObject({ cacheLifetime: HOUR });
  expect(replyWith({ cache_creation_input_tokens: null, cache_read_input_tokens: null }, asked)).toMatchObject({
    cacheLifetime: undefined,
  });
});

test('a usage limit says when it resets, in milliseconds', () => {
  const line = replyWith(
    {},
    { isApiErrorMessage: true, error: 'rate_limit', quotaLimits: { resetsAt: 1_800_000_000 } },
  );
  expect(line).toMatchObject({ kind: 'turn-cut', outcome: { kind: 'limited', resetsAt: 1_800_000_000_000 } });
});

test('a line with any field replaced by anything is skipped or read with a real date', () => {
  const damaged = fc
    .constantFrom(...records)
    .chain((record) => fc.tuple(fc.constant(record), fc.constantFrom(...Object.keys(record)), fc.jsonValue()));
  const property = fc.property(damaged, ([record, key, value]) => {
    const line = parseLine({ ...record, [key]: value });
    return line === null || Number.isFinite(line.at);
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
});
