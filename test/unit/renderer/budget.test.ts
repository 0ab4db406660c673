import fc from 'fast-check';
import { expect, test } from 'vitest';
import { capKinds } from '../../../app/budget/caps';
import { definitions } from '../../../app/settings/definitions';
import { capFigures, capTone, suggestLimit, tightestCap } from '../../../renderer/budget/standing';
import { sectionsAt } from '../../../renderer/settings/sections';
import { describeToday } from '../../../renderer/status-bar/today';

const [TOKENS, DOLLARS, DAILY] = capKinds;
const cap = (kind, used, limit, unpriced = null) => ({ ...kind, used, limit, unpriced });

test('a suggested cap is round, is accepted as typed, and leaves room without being lavish', () => {
  expect(suggestLimit(cap(TOKENS, 1_020_000, 1e6))).toBe('2M');
  expect(suggestLimit(cap(DOLLARS, 5.1, 5))).toBe('$10.00');
  expect(suggestLimit(cap(DOLLARS, 0, 5, 'local-model'))).toBe('off');
  const reached = fc.oneof(
    fc.integer({ min: 1, max: 1e9 }).map((used) => cap(TOKENS, used, 1)),
    fc.integer({ min: 1, max: 1e7 }).map((cents) => cap(DOLLARS, cents / 100, 0.01)),
  );
  fc.assert(
    fc.property(reached, (each) => {
      const ratio = definitions[each.key].parse(suggestLimit(each)) / each.used;
      expect(ratio).toBeGreaterThan(1.49);
      expect(ratio).toBeLessThan(3.01);
    }),
    { seed: 1 },
  );
});

test('the header shows the cap that will pause the agent first', () => {
  const [own, daily, unpriced] = [cap(TOKENS, 310_000, 1e6), cap(DAILY, 4e6, 5e6), cap(DOLLARS, 0, 5, 'local-model')];
  expect(tightestCap([own, daily])).toBe(daily);
  expect(tightestCap([own, daily, unpriced])).toBe(unpriced);
  expect([own, daily, unpriced].map(capTone)).toEqual(['muted', 'warning', 'danger']);
  expect([own, unpriced].map(capFigures)).toEqual(['310K / 1M', '? / $5.00']);
});

test("today's total leaves out cache reads and earlier days' compactions", () => {
  const at = (day, hour) => new Date(2027, 0, day, hour).getTime();
  const agent = {
    spendToday: { input: 1000, cacheWrite: 2000, cacheRead: 900_000, output: 500 },
    compactions: [{ at: at(1, 23) }, { at: at(2, 0) }],
  };
  expect(describeToday([agent, { ...agent, archived: true }], at(2, 9))).toBe('Today 7K tokens · 2 compactions');
});

test('a budget is offered only where it can be set', () => {
  const budgets = (scope, spend = true) =>
    sectionsAt(scope, [{ kind: 'k', title: 'K', capabilities: { spend } }])
      .get('Budgets')
      ?.map(({ label }) => label)
      .filter((label) => label.includes('tokens'));
  expect(budgets({ agent: 'a' })).toEqual(['Budget in tokens']);
  expect(budgets({ kind: 'k' })).toEqual(['Budget in tokens for new agents']);
  expect(budgets({ project: '/p' })).toEqual(['Budget in tokens for new agents', 'Daily budget in tokens']);
  expect(budgets({})).toContain('Daily budget in tokens for each project');
  expect(budgets({ agent: 'a' }, false)).toBeUndefined();
});
