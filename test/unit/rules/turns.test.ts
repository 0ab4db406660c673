import { describe, expect, test } from 'vitest';
import { detailOf } from '../../../app/agent/state';
import { HOUR, MINUTE, SECOND } from '../../../app/quantities';
import { simulate } from './simulation';

const queued = (id: string, text = `message ${id}`) => ({ type: 'message-queued', id, text });
const finished = { kind: 'finished', reply: 'Done.' };

describe('a turn', () => {
  test('stays open until its size is known, whichever source comes first', () => {
    const sim = simulate().emit({ type: 'prompt', text: 'go' }, { type: 'activity', activity: 'working' }).pass(SECOND);
    sim
      .emit({ type: 'activity', activity: 'idle' })
      .pass(400)
      .emit({ type: 'turn-ended', outcome: finished })
      .pass(400);
    expect(sim.state).toBe('working');
    expect(sim.emit({ type: 'context', tokens: 9, estimated: false }).state).toBe('idle');
    expect(sim.notices).toEqual(['finished']);
  });

  test('gives its reply again, and no second notice, when it is read again after another conversation', () => {
    const sim = simulate();
    const left = sim.now;
    const at = sim.pass(MINUTE).turn(9, finished).facts.lastTurnEndedAt;
    sim.emit({ type: 'conversation', id: 'between', transcript: null, at: left });
    sim.emit({ type: 'conversation', id: 'c', transcript: null, at: left + SECOND });
    expect(sim.facts.lastReply).toBeNull();
    sim.emit({ type: 'turn-ended', outcome: finished, at }).pass(MINUTE);
    expect([sim.facts.lastReply, sim.state, sim.notices]).toEqual(['Done.', 'idle', ['finished']]);
  });

  test('that is interrupted ends quietly (S1)', () => {
    const sim = simulate().turn(9, { kind: 'interrupted' });
    expect([sim.state, sim.facts.unread, sim.notices]).toEqual(['idle', false, []]);
  });

  test('with subagents left running ends once, when they do (S3)', () => {
    const sim = simulate().emit({ type: 'background', subagents: 2, shells: 0 }).turn(9).pass(HOUR);
    expect([sim.state, sim.notices]).toEqual(['working', []]);
    sim.emit({ type: 'background', subagents: 0, shells: 0 }).turn(10);
    expect([sim.state, sim.notices]).toEqual(['idle', ['finished']]);
  });

  test('that hits a usage limit holds the queue and compaction until the reset (S2)', () => {
    const sim = simulate();
    sim.turn(90_000, { kind: 'limited', reason: 'Limit', resetsAt: sim.now + 3 * HOUR }).emit(queued('a'));
    expect([sim.pass(2 * HOUR).state, sim.done, sim.notices]).toEqual(['limited', [], ['failed']]);
    sim.pass(HOUR + 10 * SECOND).compaction({ type: 'compacted', before: 90_000, after: 9 });
    expect(sim.done).toMatchObject([{ trigger: 'return' }, { type: 'deliver' }]);
  });

  test('that never begins, though a prompt was recorded, does not keep the agent working', () => {
    const sim = simulate().pass(1).emit({ type: 'prompt', text: 'a note on resuming' });
    expect([sim.pass(4 * SECOND).state, sim.pass(SECOND).state]).toEqual(['working', 'idle']);
  });

  test('that its process did not live to end is flagged, and does not read as finished', () => {
    const sim = simulate().emit({ type: 'prompt', text: 'go' }, { type: 'activity', activity: 'working' });
    expect(detailOf(sim.pass(SECOND).launch().facts)).toContain('cut short');
    expect([sim.facts.unread, sim.notices]).toEqual([true, []]);
    expect(detailOf(sim.turn(9).facts)).toBeNull();
  });

  test('stays unread until the user acts', () => {
    const sim = simulate().turn(90_000).pass(HOUR).compaction({ type: 'compacted', before: 1, after: 1 });
    expect(sim.facts.unread).toBe(true);
    expect(sim.emit({ type: 'key' }).facts.unread).toBe(false);
  });
});

describe('the queue', () => {
  test('sends one message a turn, in order, and notifies after the last', () => {
    const sim = simulate().emit(queued('a'), queued('b'));
    expect(sim.done).toMatchObject([{ id: 'a' }]);
    sim.turn(9, finished, 'message a').turn(10, finished, 'message  b ');
    expect(sim.done).toMatchObject([{ id: 'a' }, { id: 'b' }]);
    expect([sim.facts.queue, sim.notices]).toEqual([[], ['finished']]);
  });

  test("waits 5 seconds after the user's last key", () => {
    const sim = simulate().emit({ type: 'key' }, queued('a'));
    const keyAt = sim.now;
    expect(sim.decision.queueWaits).toBe('You are typing.');
    expect(sim.pass(6 * SECOND).done[0].at - keyAt).toBe(5 * SECOND);
  });

  test('never repeats a message that was not acknowledged, and holds those behind it', () => {
    const sim = simulate().emit(queued('a'), queued('b')).turn(9, finished, '<task-notification>').pass(HOUR);
    expect(sim.done).toHaveLength(1);
    expect(sim.facts.queue.map((message) => message.status)).toEqual(['unconfirmed', 'queued']);
  });

  test('settles a message that was in flight at a crash from what the CLI recorded', () => {
    const sim = simulate().emit(queued('a'));
    const typedAt = sim.now;
    expect(sim.pass(MINUTE).launch().facts.queue[0].status).toBe('unconfirmed');
    expect(sim.emit({ type: 'prompt', text: 'message a', at: typedAt - MINUTE }).facts.queue).toHaveLength(1);
    expect(sim.emit({ type: 'prompt', text: 'message a', at: typedAt + 5 }).facts.queue).toEqual([]);
    expect(sim.state).toBe('idle');
  });

  test('keeps a message that only a hook has seen, in case the CLI ends before storing it', () => {
    const hook = { type: 'prompt', text: 'message a', unstored: true };
    expect(simulate().emit(queued('a'), hook).launch().facts.queue).toMatchObject([{ status: 'unconfirmed' }]);
    expect(simulate().emit(queued('a'), hook, { ...hook, unstored: false }).facts.queue).toEqual([]);
  });

  test('takes a slash command as delivered once it has left the box', () => {
    expect(
      simulate()
        .emit(queued('a', '/clear'))
        .pass(3 * SECOND).facts.queue,
    ).toEqual([]);
  });
});
