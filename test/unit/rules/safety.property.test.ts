import fc from 'fast-check';
import { expect, test } from 'vitest';
import { HOUR, MINUTE, SECOND } from '../../../app/quantities';
import { simulate } from './simulation';

const one = (weight: number, ...values) => ({ weight, arbitrary: fc.constantFrom(...values) });
const context = (tokens: number) => ({ type: 'context', tokens, estimated: false });

const event = fc.oneof(
  one(6, { type: 'activity', activity: 'idle' }),
  one(2, { type: 'activity', activity: 'working' }, { type: 'activity', activity: 'blocked' }),
  one(4, { type: 'box', box: 'empty' }),
  one(2, { type: 'box', box: 'draft' }, { type: 'box', box: 'hidden' }),
  one(2, { type: 'key' }),
  one(
    1,
    ...[0, 0, 9, 10].map((used) => ({
      type: 'caps',
      caps: [{ key: 'budget.tokens', limit: 10, used, unpriced: null }],
    })),
  ),
  one(2, { type: 'prompt', text: 'text' }),
  one(3, ...['finished', 'interrupted', 'failed'].map((kind) => ({ type: 'turn-ended', outcome: { kind } }))),
  one(4, context(40_000), context(90_000), context(157_000), { type: 'context', tokens: 200_000, estimated: true }),
  one(2, ...[0, 0, 1].map((subagents) => ({ type: 'background', subagents, shells: 0 }))),
  one(1, { type: 'compaction-started', cause: 'command' }, { type: 'compaction-started', cause: 'automatic' }),
  one(3, { type: 'compacted', before: 157_000, after: null }, { type: 'compacted', before: null, after: 160_000 }),
  one(1, { type: 'compaction-failed', reason: 'no' }, { type: 'compaction-failed', reason: null }),
  one(2, { type: 'message-queued', text: 'text' }, { type: 'compaction-requested' }, { type: 'compaction-skipped' }),
  one(
    1,
    { type: 'exited', reason: null },
    { type: 'relaunch' },
    { type: 'relaunch' },
    { type: 'replay' },
    { type: 'replay' },
  ),
);
const step = fc.record({
  event,
  /** How long its source took to reach us. */
  lag: fc.constantFrom(0, 0, 0, 100, 3 * SECOND),
  wait: fc.constantFrom(1, 1, 200, 6 * SECOND, 11 * SECOND, 2 * MINUTE, HOUR),
});
const FROM_THE_CLI = /^(activity|prompt|turn-ended|context|background|compacted|compaction-(started|failed))$/;

/** Plays events through the rules, judging each action by the log of events alone, never by the rules' own facts. */
function play(steps, counts) {
  const sim = simulate();
  const log = [
    { type: 'activity', activity: 'idle', at: sim.now - SECOND },
    { type: 'box', box: 'empty', at: sim.now - SECOND },
  ];
  let launchedAt = sim.now - SECOND;
  const newest = (type: string, since = 0, also = (_event) => true) =>
    log
      .filter((logged) => logged.type === type && logged.at >= since && also(logged))
      .reduce((best, next) => (best && best.at > next.at ? best : next), undefined);
  const bornAt = launchedAt;

  sim.beforeActing = (action) => {
    counts[action.type]++;
    const activity = newest('activity', launchedAt);
    expect(activity?.activity).toBe('idle');
    expect(newest('exited', launchedAt)).toBeUndefined();
    expect(newest('box').box).toBe('empty');
    expect(sim.now - (newest('key')?.at ?? 0)).toBeGreaterThanOrEqual(5 * SECOND);
    expect(newest('background', launchedAt)?.subagents ?? 0).toBe(0);
    const turnOver = Math.max(activity.at, newest('turn-ended', launchedAt)?.at ?? 0);
    // A prompt that the CLI has sat idle on for five seconds began no turn.
    expect(newest('prompt', launchedAt)?.at ?? 0).toBeLessThanOrEqual(Math.max(turnOver, sim.now - 5 * SECOND));
    if (!newest('compaction-requested') || action.type === 'deliver')
      expect(newest('caps')?.caps[0]?.used ?? 0).toBeLessThan(10);

    if (action.type === 'deliver') expect(sim.done.filter((done) => done.id === action.id)).toEqual([]);
    if (action.type !== 'compact' || newest('compaction-requested')) return;
    const measured = newest('context', 0, (reading) => !reading.estimated);
    expect(measured.tokens).toBeGreaterThanOrEqual(action.trigger === 'threshold' ? 150_000 : 75_000);
    expect(measured.at).toBeGreaterThan(newest('compacted', bornAt)?.at ?? 0);
    // A second try at the same reading needs the first to have ended without effect, and a pause.
    const earlier = sim.compacts.at(-1);
    if (earlier && earlier.at > measured.at) expect(sim.now - earlier.at).toBeGreaterThanOrEqual(10 * SECOND);
  };

  for (const [index, { event, lag, wait }] of steps.entries()) {
    if (event.type === 'relaunch') {
      launchedAt = sim.now;
      log.push({ type: 'activity', activity: 'idle', at: sim.now }, { type: 'box', box: 'empty', at: sim.now });
      sim.launch();
    } else {
      const signals = log.filter((logged) => FROM_THE_CLI.test(logged.type));
      const fresh = { ...event, id: `m${index}`, at: sim.now - (FROM_THE_CLI.test(event.type) ? lag : 0) };
      const next = event.type === 'replay' ? signals[index % signals.length] : fresh;
      log.push(next);
      sim.emit(next);
    }
    sim.pass(wait);
  }
  const times = sim.facts.compactions.map((compaction) => compaction.at);
  expect(new Set(times).size).toBe(times.length);
}

test('over any order of events, nothing is typed unless it is safe, and nothing is compacted or sent twice', () => {
  const counts = { compact: 0, deliver: 0 };
  fc.assert(
    fc.property(fc.array(step, { minLength: 10, maxLength: 60 }), (steps) => play(steps, counts)),
    { seed: 2027, numRuns: 3000 },
  );
  // The property would hold of rules that never did anything.
  expect(counts.compact).toBeGreaterThan(500);
  expect(counts.deliver).toBeGreaterThan(200);
});
