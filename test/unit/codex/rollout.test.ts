import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { Signal } from '../../../app/agent/signals';
import { createMeter } from '../../../main/agents/codex/meter';
import { parseRecord, type RolloutRecord } from '../../../main/agents/codex/rollout-records';
import { createTurns } from '../../../main/agents/codex/turns';

const linesOf = (name: string) =>
  readFileSync(new URL(`../../fixtures/codex/${name}.jsonl`, import.meta.url), 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
const recordsOf = (name: string) => linesOf(name).flatMap((line) => parseRecord(line) ?? []);

function replay(records: RolloutRecord[]) {
  const signals: Signal[] = [];
  const meter = createMeter((signal) => signals.push(signal));
  const turns = createTurns((signal) => signals.push(signal));
  const read = (record: RolloutRecord) => {
    meter.read(record);
    turns.read(record);
  };
  records.forEach(read);
  const of = <Type extends Signal['type']>(type: Type) =>
    signals.filter((signal): signal is Extract<Signal, { type: Type }> => signal.type === type);
  return { of, read, turns };
}

test("the context is each request's total, never the compaction's, and /compact ends no turn", () => {
  const { of } = replay(recordsOf('tool-and-compaction'));
  expect(of('context').map(({ tokens }) => tokens)).toEqual([100_500, 151_000, 9050]);
  expect(of('compacted')).toMatchObject([{ before: 151_000, after: 13_286, cause: 'command' }]);
  expect(of('model')).toMatchObject([{ name: 'gpt-6.3-astra', window: 258_400, ceiling: 244_800 }]);
  expect(of('prompt').map(({ text }) => text)).toEqual(['make a file', 'second prompt']);
  expect(of('turn-ended').map(({ outcome }) => outcome)).toEqual([
    { kind: 'finished', reply: 'Made the file.' },
    { kind: 'finished', reply: 'ok' },
  ]);
  expect(of('compaction-failed')).toEqual([]);
});

test('spend has four parts that add up, with the compaction counted once', () => {
  const requests = recordsOf('tool-and-compaction').flatMap((record) =>
    record.kind === 'usage' ? record.request : [],
  );
  expect(requests[0]).toMatchObject({ input: 20_000, cacheWrite: 0, cacheRead: 80_000, output: 500 });
  const total = requests.reduce((sum, part) => sum + part.input + part.cacheWrite + part.cacheRead + part.output, 0);
  expect(total).toBe(413_550);
});

test('a usage limit names its reset, and the figures made up after an overflow are no context', () => {
  const { of } = replay(recordsOf('errors'));
  const outcomes = of('turn-ended').map(({ outcome }) => outcome);
  expect(outcomes).toContainEqual({
    kind: 'limited',
    reason: expect.stringContaining('usage limit'),
    resetsAt: 1_798_914_996_000,
  });
  expect(outcomes).toContainEqual({ kind: 'failed', reason: expect.stringContaining('ran out of room') });
  expect(outcomes).toContainEqual({ kind: 'failed', reason: 'mock failure' });
  expect(new Set(of('context').map(({ tokens }) => tokens))).toEqual(new Set([1010]));
});

test('a version that records no requests still has a meter, and says that spend is missing', () => {
  const { of } = replay(recordsOf('tool-and-compaction').filter(({ kind }) => kind !== 'usage'));
  expect(of('context').map(({ tokens }) => tokens)).toEqual([100_500, 151_000, 9050]);
  expect(of('limitation')[0].reason).toMatch(/cannot count its spend/);
});

test.each([
  ['before', true],
  ['before', false],
  ['after', true],
  ['after', false],
])('a compaction fails once, with its hook read %s the rollout (automatic: %s)', (hookRead, attributed) => {
  const start = { kind: 'turn-started', attributed, window: null, ordinal: 0 } as const;
  const end = { kind: 'turn-completed', reply: null, limited: false, ordinal: 0 } as const;
  const { of, read, turns } = replay([{ ...start, at: 1 }]);
  const hook = () => turns.compactionStarted(attributed ? 'automatic' : 'command', 2);
  if (hookRead === 'before') hook();
  read({ ...end, at: 3, error: 'No luck' });
  if (hookRead === 'after') hook();
  read({ ...start, attributed: true, at: 4 });
  read({ ...end, at: 5, error: null });
  expect(of('compaction-failed')).toMatchObject([{ at: 3, reason: 'No luck' }]);
  expect(of('turn-ended')).toHaveLength(attributed ? 1 : 0);
});

test('Esc cancels a compaction without a failure or a turn', () => {
  const { of } = replay([
    { kind: 'turn-started', attributed: false, window: null, at: 1, ordinal: 0 },
    { kind: 'turn-aborted', at: 2, ordinal: 1 },
  ]);
  expect([of('compaction-failed'), of('turn-ended')]).toMatchObject([[{ reason: null }], []]);
});

test('a line with any field replaced by junk is skipped or read, and never gives a size that is no count', () => {
  const lines = linesOf('tool-and-compaction');
  const property = fc.property(fc.nat(lines.length - 1), fc.nat(), fc.jsonValue(), (index, field, junk) => {
    const { payload } = lines[index];
    const keys = Object.keys(payload);
    const damaged = lines.map((line, at) =>
      at === index ? { ...line, payload: { ...payload, [keys[field % keys.length]]: junk } } : line,
    );
    const { of } = replay([junk, ...damaged].flatMap((line) => parseRecord(line) ?? []));
    for (const { tokens } of of('context')) expect([100_500, 151_000, 9050]).toContain(tokens);
  });
  fc.assert(property, { seed: 1 });
});
