import { expect, test } from 'vitest';
import { usageCsv } from '../../../app/usage/csv';
import { parseDay } from '../../../app/usage/history';
import { parsePrice } from '../../../app/usage/price-entry';
import { PRICE_TABLE } from '../../../app/usage/price-table';
import { costOf, priceOf } from '../../../app/usage/prices';
import { formatCost, groupsOf, totalsOf } from '../../../app/usage/summary';
import { stacksOf } from '../../../renderer/usage/day-stacks';

const NONE = { input: 0, cacheWrite: 0, cacheWriteHour: 0, cacheRead: 0, output: 0 };
const row = (fields: object) => ({
  day: '2027-01-01',
  project: '',
  agent: '',
  account: '',
  model: 'claude-opus-5-6',
  requests: 1,
  ...NONE,
  ...fields,
});
const history = (...rows) => ({ rows, today: '2027-01-03', agentNames: {}, accountNames: {}, warnings: [] });

test.each([
  ['claude-opus-5-6[1m]', 'claude-opus-5-6'],
  ['claude-haiku-4-5-20251001', 'claude-haiku-4-5'],
  ['us.anthropic.claude-sonnet-4-5-20250929-v1:0', 'claude-sonnet-4-5'],
  ['global.anthropic.claude-opus-4-6-v1', 'claude-opus-4-6'],
  ['claude-opus-4-1@20250805', 'claude-opus-4-1'],
  ['anthropic/Claude-Opus-4.5', 'claude-opus-4-5'],
  ['openai/gpt-5.4-2026-03-05', 'gpt-5.4'],
  ['deepseek-v4-pro[1m]', 'deepseek-v4-pro'],
])('%s has the price of %s', (model, listed) => {
  expect(priceOf(model, {})).toBe(PRICE_TABLE[listed]);
});

test.each(['claude-opus-4-9', 'claude-opus', 'gpt-5.5-pro', 'gpt-6', 'constructor', ''])(
  '"%s" has no price',
  (model) => {
    expect(priceOf(model, {})).toBeNull();
  },
);

// What Claude Code 2.1.358 itself reports for these tokens.
test.each([
  ['claude-opus-5-6', 0.011838],
  ['claude-sonnet-5-6', 0.005919],
  ['claude-haiku-5-5', 0.0004409],
  ['claude-fable-5-2', 0.017878],
])('%s costs what Claude Code says', (model, dollars) => {
  const tokens = { input: 10, cacheWrite: 1000, cacheRead: 28_990, output: 50 };
  expect(costOf(tokens, priceOf(model, {}))).toBeCloseTo(dollars, 9);
});

test("a user's price wins under any spelling, and keeps the rates that were not typed", () => {
  const own = parsePrice({ output: '$7' }, priceOf('claude-opus-5-6', {}));
  expect(priceOf('claude-opus-5-6[1m]', { 'Claude-Opus-5-6': own })).toEqual({
    ...PRICE_TABLE['claude-opus-5-6'],
    output: 7,
  });
  expect(() => parsePrice({ input: '1' }, null)).toThrow('both an input and an output');
  expect(() => parsePrice({ input: '-1', output: '1' }, null)).toThrow('Input: "-1" is not an amount');
});

test('a model with no price adds tokens and no cost, and the total says so', () => {
  const [known, unknown] = [row({ cacheWrite: 1e6, cacheWriteHour: 1e6 }), row({ model: 'mystery', output: 5 })];
  expect(totalsOf([known, unknown], {})).toMatchObject({ output: 5, cost: 8, unpriced: ['mystery'] });
  const shown = [[known], [known, unknown], [unknown], []].map((rows) => formatCost(totalsOf(rows, {})));
  expect(shown).toEqual(['$8.00', '$8.00+', 'no price', '$0.00']);
});

test.each([
  ['=1+1', "'=1+1"],
  ['+1', "'+1"],
  ['-1', "'-1"],
  ['@SUM(A1)', "'@SUM(A1)"],
  [' =1', "' =1"],
  ['a;=1', "a;'=1"],
  ['a\r=1', '"a\r\'=1"'],
  ['a,"b"', '"a,""b"""'],
])('the name %j stays text in a CSV', (model, cell) => {
  const csv = usageCsv('model', groupsOf(history(row({ model, input: 3 })), 'model', {}));
  expect(csv).toBe(`model,requests,input,cacheWrite,cacheRead,output,cost,unpriced\n${cell},1,3,0,0,0,,${cell}\n`);
});

test('days are read in each form, and one that does not exist is refused', () => {
  const read = (text: string) => parseDay(text, '2027-01-02');
  expect(['20261231', ' Today', 'yesterday', '7d'].map(read)).toEqual([
    '2026-12-31',
    '2027-01-02',
    '2027-01-01',
    '2026-12-27',
  ]);
  for (const text of ['2027-02-30', '2027-13-01', '0d', '']) expect(() => read(text)).toThrow('is not a day');
});

test('the chart keeps idle days, and loses nothing when it gathers small series or long ranges', () => {
  const rows = Array.from({ length: 8 }, (_, index) => row({ project: `p${index}`, output: 8 - index }));
  const { series, bars } = stacksOf(history(...rows), {}, 'project', 'tokens', {});
  expect(series.at(-1).name).toBe('3 others');
  expect(bars.map((bar) => bar.values.join(''))).toEqual(['876546', '000000', '000000']);
  const long = stacksOf(history(...rows, row({ day: '2026-01-01', output: 4 })), {}, 'model', 'tokens', {});
  expect([long.period, long.bars.reduce((sum, bar) => sum + bar.values[0], 0)]).toEqual(['7 days', 40]);
});
