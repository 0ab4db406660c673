import { describe, expect, test } from 'vitest';
import { awaited } from '../../../app/agent/awaited';
import { notAfter } from '../../../app/agent/clock-set-back';
import { thresholdInForce } from '../../../app/compaction/policy';
import { HOUR, MINUTE, SECOND } from '../../../app/quantities';
import { simulate } from './simulation';

const compacted = { type: 'compacted', before: 157_000, after: 20_000 };
const failed = { type: 'compaction-failed', reason: 'API Error: 500' };

describe('the threshold', () => {
  test.each([
    [141_000, 0],
    [149_999, 0],
    [150_000, 1],
    [157_000, 1],
  ])('a turn that ends at %i is compacted %i times', (tokens, times) => {
    expect(
      simulate()
        .turn(tokens)
        .pass(15 * SECOND).compacts,
    ).toHaveLength(times);
  });

  test('is announced for the whole notice first', () => {
    const sim = simulate().turn(157_000);
    const { outlook } = sim.decision;
    expect(outlook).toEqual({ kind: 'announced', trigger: 'threshold', at: sim.now - 750 + 10 * SECOND });
    expect(sim.pass(15 * SECOND).compacts).toEqual([
      { type: 'compact', trigger: 'threshold', instructions: '', at: outlook.at },
    ]);
  });

  test.each([20_000, null])('does not fire again after a compaction that leaves %s (N2)', (after) => {
    const sim = simulate().turn(180_000);
    const reading = { type: 'context', tokens: 180_000, estimated: false, at: sim.facts.context.at };
    sim
      .pass(10 * SECOND)
      .compaction({ ...compacted, after })
      .emit(reading)
      .pass(3 * HOUR);
    expect(sim.facts.context).toMatchObject({ tokens: after, estimated: true });
    expect(sim.compacts).toHaveLength(1);
    expect(sim.notices).toEqual(['finished']);
  });

  test('fires again once the context has been measured small and has grown back', () => {
    const sim = simulate()
      .turn(157_000)
      .pass(10 * SECOND)
      .compaction(compacted);
    expect(
      sim
        .turn(30_000)
        .turn(160_000)
        .pass(10 * SECOND).compacts,
    ).toHaveLength(2);
  });

  test('stops, and says so, when compacting cannot get below it', () => {
    const sim = simulate()
      .turn(157_000)
      .pass(10 * SECOND)
      .compaction(compacted)
      .turn(155_000)
      .pass(2 * HOUR);
    expect(sim.compacts).toHaveLength(1);
    expect(sim.decision.outlook).toEqual({ kind: 'stopped', reason: expect.stringContaining('left 155K') });
  });

  test('backs off 1, 5, then 30 minutes after failures', () => {
    const sim = simulate()
      .turn(157_000)
      .pass(10 * SECOND);
    const gaps = [1, 2, 3].map((tries) => {
      sim.compaction(failed);
      const failedAt = sim.facts.compactionFailure.at;
      expect(sim.decision.outlook.reason).toContain('Compaction failed: API Error: 500.');
      while (sim.compacts.length === tries) sim.pass(SECOND);
      return sim.compacts[tries].at - failedAt - 10 * SECOND;
    });
    expect(gaps).toEqual([MINUTE, 5 * MINUTE, 30 * MINUTE]);
  });

  test('is clamped to what the model allows', () => {
    const sim = simulate({ 'compaction.threshold': '300k' });
    sim.emit({ type: 'model', name: 'small', window: 200_000, ceiling: 167_000 });
    expect(thresholdInForce(sim.facts, sim.policy)).toMatchObject({ value: 167_000, source: 'global' });
    sim.pass(1).emit({ type: 'compaction-started', cause: 'automatic' }, compacted);
    expect(sim.facts.compactions[0].trigger).toBe('native');
  });

  test('goes before a queued message', () => {
    const sim = simulate().turn(157_000).emit({ type: 'message-queued', id: 'm', text: 'next' });
    sim.pass(10 * SECOND).compaction(compacted);
    expect(sim.done.map((action) => action.type)).toEqual(['compact', 'deliver']);
  });
});

describe('idleness', () => {
  const firesAfter = (sim, cache?) => {
    const request = sim.turn(90_000).facts.context.at;
    if (cache) sim.emit({ type: 'cache', lifetime: cache, expiresAt: request + cache, estimated: false, at: request });
    while (sim.compacts.length === 0) sim.pass(SECOND);
    expect(sim.compacts[0].trigger).toBe('idle');
    return sim.compacts[0].at - request;
  };

  test('compacts an hour after the last request', () => expect(firesAfter(simulate(), 5 * MINUTE)).toBe(HOUR));

  test('compacts 5 minutes before a one-hour cache expires', () => {
    expect(firesAfter(simulate(), HOUR)).toBe(55 * MINUTE);
  });

  test('keeps exactly to a time that the user set', () => {
    expect(firesAfter(simulate({ 'compaction.idle': '1h' }), HOUR)).toBe(HOUR);
  });

  test('leaves a small context alone, and says why', () => {
    const sim = simulate()
      .turn(40_000)
      .pass(3 * HOUR);
    expect(sim.compacts).toEqual([]);
    expect(sim.decision.outlook.reason).toContain('Under 75K');
  });

  test.each([90_000, 157_000])('compacts nothing at %i on waking from a long sleep', (tokens) => {
    expect(
      simulate()
        .turn(tokens)
        .sleep(8 * HOUR)
        .pass(HOUR).compacts,
    ).toEqual([]);
  });

  test('never fires late for a draft that was in the way', () => {
    const sim = simulate()
      .turn(90_000)
      .emit({ type: 'box', box: 'draft' })
      .pass(61 * MINUTE);
    expect(sim.decision.outlook).toMatchObject({ kind: 'waiting', reason: 'There is a draft in the input box.' });
    expect(
      sim
        .pass(5 * MINUTE)
        .emit({ type: 'box', box: 'empty' })
        .pass(HOUR).compacts,
    ).toEqual([]);
  });

  test('gives way to a message sent during its notice', () => {
    const sim = simulate()
      .turn(90_000)
      .pass(HOUR - 5 * SECOND);
    sim.emit({ type: 'message-queued', id: 'm', text: 'go' }).turn(91_000).pass(MINUTE);
    expect(sim.done.map((action) => action.type)).toEqual(['deliver']);
  });

  test('runs its clock while only a background shell is left (S3)', () => {
    const sim = simulate().emit({ type: 'background', subagents: 0, shells: 1 });
    expect(firesAfter(sim)).toBe(HOUR);
  });
});

test('a clock that is set back a day does not add that day to the wait after a failure', () => {
  const sim = simulate()
    .turn(157_000)
    .pass(10 * SECOND)
    .compaction({ type: 'compaction-failed', reason: 'Overloaded' });
  sim.now -= 24 * HOUR;
  sim.facts = notAfter(sim.facts, sim.now);
  expect(sim.pass(75 * SECOND).compacts).toHaveLength(2);
});

describe("the user's say", () => {
  test('Skip lasts until the next turn ends', () => {
    const sim = simulate()
      .turn(157_000)
      .emit({ type: 'compaction-skipped' })
      .pass(30 * MINUTE);
    expect(sim.compacts).toEqual([]);
    expect(sim.turn(158_000).pass(10 * SECOND).compacts).toHaveLength(1);
  });

  test('a stop gives up a carry-over that was waiting, which would start the agent again', () => {
    const request = { kind: 'k', account: 'k', interrupt: false, instructions: '' };
    const sim = simulate().emit({ type: 'activity', activity: 'working' }, { type: 'carry-over-requested', request });
    expect(sim.decision.carryOverWaits).toBe('A turn is running.');
    sim.beforeActing = ({ type }) => expect.unreachable(type);
    expect(sim.emit({ type: 'exited', reason: null }).pass(HOUR).state).toBe('exited');
  });

  test('a carry-over that waited for a draft does not end the CLI as the draft is sent', () => {
    const request = { kind: 'k', account: 'k', interrupt: false, instructions: '' };
    const sim = simulate().emit({ type: 'box', box: 'draft' }, { type: 'carry-over-requested', request });
    sim.beforeActing = ({ type }) => expect.unreachable(type);
    const pressedAt = sim.now;
    sim.emit({ type: 'key' }, { type: 'box', box: 'empty' }).pass(SECOND);
    expect(sim.decision).toMatchObject({ carryOverWaits: 'You are typing.', wakeAt: pressedAt + 5 * SECOND });
  });

  test('a wait for idle covers a compaction that was asked for during its notice', () => {
    const sim = simulate().turn(157_000).emit({ type: 'key' }, { type: 'compaction-requested' });
    const view = { ...sim.decision, state: sim.state, queue: [] };
    expect(view).toMatchObject({ state: 'idle', outlook: { kind: 'waiting', trigger: 'threshold' } });
    expect(awaited(view, 'idle', true)).toEqual({ kind: 'pending' });
  });

  test('Now keeps the trigger of the notice', () => {
    const sim = simulate().turn(157_000).emit({ type: 'compaction-requested' }).compaction(compacted);
    expect(sim.facts.compactions).toMatchObject([{ trigger: 'threshold', before: 157_000, after: 20_000 }]);
  });

  test('turning it off withdraws the notice, and takes our limit off the CLI once no shell would be lost', () => {
    const sim = simulate().turn(157_000).emit({ type: 'background', subagents: 0, shells: 1 });
    expect(sim.set({ 'compaction.auto': 'off' }).pass(2 * HOUR).done).toEqual([]);
    sim.emit({ type: 'background', subagents: 0, shells: 0 }).pass(HOUR);
    expect(sim.done.map((action) => action.type)).toEqual(['relaunch']);
    expect(sim.facts.launch.midTurnAt).toBeNull();
  });

  test("the CLI's own opt-out stops every automatic trigger, and not a manual one", () => {
    const sim = simulate({}, { 'compaction.auto': { text: 'off', origin: 'DISABLE_AUTO_COMPACT' } });
    expect(sim.turn(157_000).pass(2 * HOUR).compacts).toEqual([]);
    expect(sim.decision.outlook.reason).toContain('DISABLE_AUTO_COMPACT');
    expect(sim.emit({ type: 'compaction-requested' }).compacts).toMatchObject([{ trigger: 'manual' }]);
  });

  test('Esc during a compaction is not retried', () => {
    const sim = simulate()
      .turn(157_000)
      .pass(10 * SECOND)
      .compaction({ ...failed, reason: null });
    expect(sim.pass(2 * HOUR).compacts).toHaveLength(1);
  });
});

test('a compaction whose end is read before its start counts once, and does not stay running', () => {
  const sim = simulate()
    .turn(157_000)
    .pass(10 * SECOND);
  const startedAt = sim.now;
  sim.pass(SECOND).emit(compacted, { type: 'compaction-started', cause: 'command', at: startedAt }, compacted);
  expect(sim.state).toBe('idle');
  expect(sim.facts.compactions).toMatchObject([{ trigger: 'threshold' }]);
});
