import { describe, expect, test } from 'vitest';
import { cacheAdvice } from '../../../app/compaction/cache-advice';
import { planPressure } from '../../../app/compaction/limit';
import { compactionPolicy, launchLimits, limitChange } from '../../../app/compaction/policy';
import { DAY, HOUR, MINUTE, SECOND } from '../../../app/quantities';
import { START, simulate } from './simulation';

const compacted = { type: 'compacted', before: 90_000, after: 20_000 };
const message = (text = 'back') => ({ type: 'message-queued', id: 'm', text });
const types = (sim) => sim.done.map(({ type, trigger }) => trigger ?? type);

describe('coming back after the idle moment was missed', () => {
  const missed = (tokens = 90_000, values = {}) =>
    simulate(values)
      .turn(tokens)
      .sleep(8 * HOUR);

  test.each([90_000, 157_000])('at %i is offered a compaction, and a message is compacted first', (tokens) => {
    const sim = missed(tokens).pass(HOUR);
    expect([sim.decision.outlook.kind, sim.done]).toEqual(['offered', []]);
    expect(sim.emit(message()).decision.outlook).toMatchObject({ kind: 'announced', trigger: 'return' });
    expect(types(sim.pass(10 * SECOND).compaction(compacted))).toEqual(['return', 'deliver']);
  });

  test('sends without compacting if the user skips it, or if it fails', () => {
    expect(types(missed().emit(message(), { type: 'compaction-skipped' }))).toEqual(['deliver']);
    const failed = missed()
      .emit(message())
      .pass(10 * SECOND)
      .compaction({ type: 'compaction-failed', reason: 'no' });
    expect(types(failed)).toEqual(['return', 'deliver']);
  });

  test('is left alone when small, when idle compaction is off, and for a slash command', () => {
    const sims = [
      missed(40_000).emit(message()),
      missed(90_000, { 'compaction.idle': 'off' }).emit(message()),
      missed().emit(message('/clear')),
    ];
    expect(sims.map(types)).toEqual([['deliver'], ['deliver'], ['deliver']]);
  });
});

describe('near a usage limit', () => {
  const window = (usedPercent: number, minutes = 300, resetsIn = 3 * HOUR) => ({
    minutes,
    usedPercent,
    resetsAt: START + resetsIn,
  });

  /** Runs one account's agents for 40 minutes, and gives the size of each that is compacted, in order. */
  function compactedUnder(windows, sizes = [90_000], prepare = (_sims) => {}) {
    const sims = sizes.map((size) => simulate().turn(size));
    for (const sim of sims) sim.emit({ type: 'cache', lifetime: HOUR, expiresAt: START + HOUR, estimated: false });
    prepare(sims);
    const order = [];
    for (let second = 0; second < 2400; second++) {
      const { pressures } = planPressure(windows, sims, sims[0].now);
      for (const [index, sim] of sims.entries()) sim.emit({ type: 'plan', plan: pressures[index] }).pass(SECOND);
      const running = sims.filter((sim) => sim.state === 'compacting');
      expect(running.length).toBeLessThanOrEqual(1);
      if (running.length === 0 || second % 5 !== 0) continue;
      const [sim] = running;
      expect(sim.compacts.at(-1).trigger).toBe('limit');
      expect(sim.compacts.at(-1).at - sim.facts.context.at).toBeGreaterThanOrEqual(5 * MINUTE);
      order.push(sim.facts.context.tokens);
      // It grows straight back, and has had its turn.
      sim.emit(compacted, { type: 'context', tokens: 100_000, estimated: false, at: sim.now + 1 });
    }
    return order;
  }

  test('agents are compacted one at a time, largest first, once each (N6)', () => {
    expect(compactedUnder([window(92)], [80_000, 140_000, 40_000, 110_000])).toEqual([140_000, 110_000, 80_000]);
  });

  test('one with a draft does not hold up the rest', () => {
    expect(
      compactedUnder([window(92)], [140_000, 80_000], ([first]) => first.emit({ type: 'box', box: 'draft' })),
    ).toEqual([80_000]);
  });

  test.each([
    ['90% of five hours', window(90), 1],
    ['89% of five hours', window(89), 0],
    ['98% of a week', window(98, 10_080, 2 * DAY), 1],
    ['97% of a week', window(97, 10_080, 2 * DAY), 0],
    ['a limit that resets while the cache is warm', window(95, 300, 50 * MINUTE), 0],
    ['a limit that is used up', window(100), 0],
  ])('%s', (_name, reading, times) => expect(compactedUnder([reading])).toHaveLength(times));
});

describe('a changed limit', () => {
  test('is no reason to restart a CLI that takes none', () => {
    const policy = (threshold) =>
      compactionPolicy({ compaction: true }, [{ values: { 'compaction.threshold': threshold } }], {}, {});
    expect(limitChange({ launch: { limits: launchLimits(policy('150k')) } }, policy('100k'))).toBeNull();
  });

  test('restarts the CLI once, and not before its turn, its background work and its draft are gone', () => {
    const sim = simulate().emit({ type: 'activity', activity: 'working' }).set({ 'compaction.threshold': '100k' });
    sim.emit({ type: 'background', subagents: 0, shells: 1 }, { type: 'activity', activity: 'idle' }).pass(MINUTE);
    sim.emit({ type: 'box', box: 'draft' }, { type: 'background', subagents: 0, shells: 0 }).pass(MINUTE);
    expect(sim.done).toEqual([]);
    expect(types(sim.emit({ type: 'box', box: 'empty' }).pass(HOUR))).toEqual(['relaunch']);
  });
});

test("standing instructions go with every compaction, after the user's own", () => {
  const sim = simulate({ 'compaction.instructions': 'Keep the plan.' });
  sim
    .emit({ type: 'compaction-requested', instructions: 'Drop the logs.' })
    .compaction(compacted)
    .turn(20_000)
    .turn(157_000)
    .pass(MINUTE);
  expect(sim.compacts.map(({ instructions }) => instructions)).toEqual([
    'Drop the logs.\nKeep the plan.',
    'Keep the plan.',
  ]);
});

test('a short cache is met with an offer that fits the CLI, until it is taken', () => {
  const advice = (lifetime: number, can, values = {}) =>
    cacheAdvice({ id: 'a', project: 'p', kind: 'k', cliChoices: {}, cache: { lifetime } }, can, [{ values }]);
  expect(advice(5 * MINUTE, { hourCache: true })).toMatchObject({ key: 'compaction.hourCache', value: 'on' });
  expect(advice(30 * MINUTE, {})).toMatchObject({ key: 'compaction.idle', value: '25m' });
  expect([advice(30 * MINUTE, {}, { 'compaction.idle': '25m' }), advice(HOUR, { hourCache: true })]).toEqual([
    null,
    null,
  ]);
});
