import { describe, expect, test } from 'vitest';
import { detailOf } from '../../../app/agent/state';
import { combine } from '../../../app/attention';
import { capsOf } from '../../../app/budget/caps';
import { addToTally, emptyTally, midnight, spentToday, tokensOf } from '../../../app/budget/tally';
import { HOUR, MINUTE, SECOND } from '../../../app/quantities';
import { simulate } from './simulation';

const usage = { input: 100_000, cacheWrite: 200_000, cacheRead: 9_000_000, output: 300_000 };
const prices = { mine: { input: 1, cacheWrite: 2, cacheWriteHour: 4, cacheRead: 0.1, output: 10 } };
const caps = (values, spent) => ({
  type: 'caps',
  caps: capsOf('agent', { agent: 'a' }, [spent], { scopes: [{ agent: 'a', values }], prices }),
});
const tokens = (used: number) =>
  caps({ 'budget.tokens': '100' }, { mine: { ...usage, input: used, cacheWrite: 0, output: 0 } });

describe('a cap', () => {
  test('counts input, cache writes and output in tokens, and all four parts in dollars', () => {
    expect(caps({ 'budget.tokens': '1m', 'budget.dollars': '$5' }, { mine: usage }).caps).toMatchObject([
      { unit: 'tokens', limit: 1_000_000, used: 600_000 },
      { unit: 'dollars', limit: 5, used: 4.4 },
    ]);
  });

  test('set for new agents does not reach one that exists', () => {
    expect(capsOf('agent', { agent: 'a' }, [], { scopes: [{ values: { 'budget.tokens': '1' } }], prices })).toEqual([]);
  });

  test('gives one notice at 80%, and one as it pauses the agent', () => {
    const sim = simulate().emit(tokens(79));
    expect(sim.notices).toEqual([]);
    expect([sim.emit(tokens(80), tokens(99)).notices.length, sim.state]).toEqual([1, 'idle']);
    expect([sim.emit(tokens(100), tokens(120)).notices, sim.state]).toEqual([['budget', 'budget'], 'over-budget']);
  });

  test('in dollars pauses an agent that turns to a model with no price', () => {
    const sim = simulate().emit(caps({ 'budget.dollars': '500' }, { mine: usage, novel: usage }));
    expect([sim.state, detailOf(sim.facts)]).toEqual(['over-budget', expect.stringContaining('novel has no price')]);
  });

  test('holds back automatic compaction and messages, and not a compaction that the user asks for', () => {
    const sim = simulate().emit(tokens(100)).turn(157_000).emit({ type: 'message-queued', id: 'm', text: 'go' });
    expect(sim.pass(MINUTE).done).toEqual([]);
    expect(sim.decision.outlook).toEqual({ kind: 'none', reason: 'The agent is over its budget.' });
    expect(sim.emit({ type: 'compaction-requested' }).done).toMatchObject([{ type: 'compact', trigger: 'manual' }]);
  });
});

test("a day's spend runs from local midnight, whatever order its requests are read in", () => {
  const dawn = midnight(1_800_000_000_000);
  const tally = [dawn - 1, dawn, dawn - HOUR, dawn + HOUR].reduce(
    (sum, at) => addToTally(sum, 'm', usage, at, 'work'),
    emptyTally,
  );
  expect(tokensOf(tally.lifetime).input).toBe(400_000);
  expect(tokensOf(spentToday(tally, midnight(dawn, 1) - 1)).input).toBe(200_000);
  expect(spentToday(tally, midnight(dawn, 1))).toEqual({});
});

describe('a blocked agent', () => {
  const blocked = (lifetime: number) => {
    const sim = simulate();
    const cache = { type: 'cache', lifetime, expiresAt: sim.now + lifetime, estimated: false };
    return sim.emit(cache, { type: 'activity', activity: 'blocked' });
  };

  test('is brought up again once, ten minutes before its cache expires', () => {
    const sim = blocked(HOUR);
    expect(sim.pass(50 * MINUTE - SECOND).notices).toEqual(['blocked']);
    expect(sim.pass(SECOND).notices).toEqual(['blocked', 'cache']);
    expect(sim.pass(HOUR).notices).toHaveLength(2);
  });

  test('is not, when its cache is short or expired during a sleep', () => {
    expect(blocked(5 * MINUTE).pass(HOUR).notices).toEqual(['blocked']);
    expect(blocked(HOUR).sleep(2 * HOUR).notices).toEqual(['blocked']);
  });
});

test('many notices become one, which leads to the most urgent agent', () => {
  const notice = (agent: string, kind: string) => ({ agent, kind, title: `${agent} ${kind}`, body: '' });
  expect(
    combine([notice('a', 'finished'), notice('b', 'finished'), notice('c', 'blocked'), notice('a', 'budget')]),
  ).toEqual({
    agent: 'c',
    kind: 'blocked',
    title: 'c blocked, and 2 more',
    body: 'a budget\nb finished',
  });
});
