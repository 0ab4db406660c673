import { expect, test } from 'vitest';
import { compactionLog } from '../../../app/compaction/log';
import { logTotal } from '../../../app/compaction/log-wording';
import { HOUR, MINUTE } from '../../../app/quantities';

/** So that a thousand tokens cost $1 to read, $10 or $20 to write, and $50 to produce. */
const PRICES = { m: { input: 8000, cacheRead: 1000, cacheWrite: 10_000, cacheWriteHour: 20_000, output: 50_000 } };

/** Sizes are in thousands, and times in minutes. */
const request = (minute, read, written, rest = {}) => ({
  at: minute * MINUTE,
  model: 'm',
  input: 0,
  cacheRead: read * 1000,
  cacheWrite: written * 1000,
  cacheWriteHour: written * 1000,
  output: 1000,
  ...rest,
});
const compaction = (minute, rest = {}) => ({
  at: (minute + 1) * MINUTE,
  startedAt: minute * MINUTE,
  trigger: 'idle',
  before: 100_000,
  after: 5000,
  carryOver: false,
  cacheLifetime: HOUR,
  ...rest,
});
const LAST = request(0, 99, 1);
/** It costs $150. */
const SUMMARY = request(55.5, 100, 0);

function log(since, { others = [SUMMARY], compactions = [compaction(55)], ceiling = null, counted = 0 } = {}) {
  const own = [LAST, ...since];
  const readings = own.map(({ at, cacheRead, cacheWrite }) => ({ at, tokens: cacheRead + cacheWrite + counted }));
  const requests = [...own, ...others].sort((a, b) => a.at - b.at);
  return compactionLog({ compactions, requests, readings, ceiling }, PRICES);
}

test('a compaction that nothing followed lost what it cost', () => {
  expect(log([])).toMatchObject([{ cost: 150, saving: -150, requestsAfter: 0, unknown: null }]);
});

test('coming back to a cold cache saves writing the old context, and each later request saves reading it', () => {
  const since = [request(120, 0, 30), request(121, 30, 2), request(300, 0, 34)];
  const saving = 2000 - 600 + 70 + 1400 - 150;
  expect(log(since)).toMatchObject([{ saving, requestsAfter: 3 }]);
  // Codex counts the reply in the context.
  expect(log(since, { counted: 1000 })).toMatchObject([{ saving, requestsAfter: 3 }]);
});

test('coming back while the old cache would still have been warm is a loss', () => {
  expect(log([request(58, 20, 10)])).toMatchObject([{ saving: 100 - 220 - 150 }]);
});

test('a short cache is written at its own price, and an unknown one is taken to have been warm', () => {
  const since = [request(120, 0, 30, { cacheWriteHour: 0 })];
  const saving = (cacheLifetime) => log(since, { compactions: [compaction(55, { cacheLifetime })] })[0].saving;
  expect(saving(5 * MINUTE)).toBe(1000 - 300 - 150);
  expect(saving(null)).toBe(100 - 300 - 150);
});

test("a subagent's requests are neither the compaction's cost nor its saving", () => {
  const others = [request(55.2, 0, 40), SUMMARY, request(55.8, 40, 1), request(120.5, 41, 1)];
  expect(log([request(120, 0, 30)], { others })).toMatchObject([{ cost: 150, saving: 1250, requestsAfter: 1 }]);
});

test('a request counts for one compaction, and none counts after a clear or beyond the window', () => {
  const since = [request(120, 0, 30), request(121, 30, 70), request(130, 0, 31)];
  const twice = { compactions: [compaction(55), compaction(125)], others: [SUMMARY, request(125.5, 100, 0)] };
  expect(log(since, twice)).toMatchObject([{ requestsAfter: 2 }, { requestsAfter: 1 }]);
  expect(log(since, { ceiling: 167_000 })).toMatchObject([{ requestsAfter: 1 }]);
  expect(log([since[0], request(121, 0, 20), request(122, 20, 30)])).toMatchObject([{ requestsAfter: 1 }]);
});

test('a carry-over costs nothing', () => {
  const compactions = [compaction(55, { carryOver: true })];
  expect(log([request(120, 0, 30)], { compactions, others: [] })).toMatchObject([{ cost: 0, saving: 1400 }]);
});

test('what has no price or no record is unknown, and a total says that it leaves it out', () => {
  const [unpriced] = log([], { others: [{ ...SUMMARY, model: 'x' }] });
  expect(unpriced).toMatchObject({ cost: null, saving: null, unknown: 'x has no price.' });
  expect(log([request(120, 0, 30, { model: 'x' })])).toMatchObject([{ cost: 150, saving: null }]);
  expect(log([], { others: [] })).toMatchObject([{ cost: null, unknown: 'Its request is not on record.' }]);
  expect(logTotal([unpriced, ...log([])]).at(-1)).toBe('-$150.00 (1 of 2)');
  expect(logTotal([unpriced]).at(-1)).toBe('unknown');
});
