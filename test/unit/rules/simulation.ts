import { decide } from '../../../app/agent/decide';
import type { AgentEvent } from '../../../app/agent/events';
import { initialFacts } from '../../../app/agent/facts';
import { reduce } from '../../../app/agent/reduce';
import { stateOf } from '../../../app/agent/state';
import type { Action } from '../../../app/agent/step';
import { noticeKind } from '../../../app/attention';
import { compactionPolicy, launchLimits } from '../../../app/compaction/policy';

const can = { compaction: true, instructions: true, hourCache: true, midTurn: true };

export const START = 1_800_000_000_000;

/** The real rules around one agent, with a clock that the test winds. It starts idle at an empty prompt. */
export function simulate(values = {}, cliChoices = {}) {
  const sim = {
    now: START,
    facts: initialFacts,
    policy: compactionPolicy(can, [{ values }], {}, cliChoices),
    /** What the engine would have typed or done, and when. */
    done: [] as (Action & { at: number })[],
    notices: [] as string[],
    beforeActing: (_action: Action) => {},

    get state() {
      return stateOf(sim.facts);
    },
    get decision() {
      return decide(sim.facts, sim.policy, sim.now);
    },
    get compacts() {
      return sim.done.filter((action) => action.type === 'compact');
    },

    emit(...events) {
      for (const event of events) {
        apply({ at: sim.now, ...event });
        think();
      }
      return sim;
    },
    /** Lets time pass, waking whenever the rules ask to. */
    pass(duration: number) {
      const end = sim.now + duration;
      for (let wake = sim.decision.wakeAt; wake !== null && wake <= end; wake = sim.decision.wakeAt) {
        if (wake <= sim.now) throw new Error('The rules asked to be woken in the past, and would spin.');
        sim.now = wake;
        think();
      }
      sim.now = end;
      return sim;
    },
    /** Time passes and no timer fires. */
    sleep(duration: number) {
      sim.now += duration;
      think();
      return sim;
    },
    set(changed) {
      sim.policy = compactionPolicy(can, [{ values: { ...values, ...changed } }], {}, cliChoices);
      think();
      return sim;
    },
    launch() {
      const limits = launchLimits(sim.policy);
      const launch = {
        pid: 1,
        startedAt: sim.now,
        hooks: true,
        reportsState: true,
        limits,
        midTurnAt: limits.threshold,
      };
      return sim.emit(
        { type: 'launching' },
        { type: 'launched', launch, resumed: true, limitations: [], cliChoices },
        { type: 'conversation', id: 'c', transcript: null },
        { type: 'activity', activity: 'idle' },
        { type: 'box', box: 'empty' },
      );
    },
    /** A whole turn that takes two seconds. Its request is made at the start. */
    turn(tokens: number, outcome = { kind: 'finished', reply: 'Done.' }, text = 'go') {
      sim.pass(1).emit({ type: 'prompt', text }, { type: 'activity', activity: 'working' });
      sim.emit({ type: 'context', tokens, estimated: false }).pass(999);
      return sim.emit({ type: 'turn-ended', outcome }, { type: 'activity', activity: 'idle' }).pass(1000);
    },
    /** The CLI carries out a compact command. */
    compaction(result) {
      sim.emit({ type: 'activity', activity: 'working' }, { type: 'compaction-started', cause: 'command' }).pass(500);
      return sim.emit(result, { type: 'activity', activity: 'idle' }).pass(500);
    },
  };

  function apply(event: AgentEvent) {
    const before = sim.facts;
    sim.facts = reduce(before, event);
    const kind = noticeKind(before, sim.facts);
    if (kind) sim.notices.push(kind);
  }

  function think() {
    for (let steps = 0, { action } = sim.decision; action; { action } = sim.decision) {
      if (++steps > 20) throw new Error(`The rules never settle: ${JSON.stringify(action)}`);
      if (action.type === 'record') {
        apply(action.event);
        continue;
      }
      sim.beforeActing(action);
      sim.done.push({ ...action, at: sim.now });
      if (action.type === 'compact') apply({ type: 'compaction-typed', trigger: action.trigger, at: sim.now });
      else if (action.type === 'deliver')
        apply({ type: 'message-marked', id: action.id, status: 'sending', at: sim.now });
      else sim.launch();
    }
  }

  return sim.launch().pass(1000);
}
