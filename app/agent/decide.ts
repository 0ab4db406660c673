import { planReminder } from '../attention';
import { planInterrupt } from '../budget/reduce';
import { planCarryOver } from '../carry-over/plan';
import { planOffer } from '../compaction/offer';
import { planCompaction } from '../compaction/plan';
import { type CompactionPolicy, limitChange } from '../compaction/policy';
import type { Outlook } from '../protocol/views';
import { planDelivery } from '../queue/plan';
import type { Facts } from './facts';
import { type Action, recordAt, type Step } from './step';
import { limitLiftsAt, settlesAt } from './turn';
import { typingObstacle } from './typing-safety';

export interface Decision {
  /** The one thing to do now. Decide again once it is done. */
  readonly action: Action | null;
  /** When to decide again if nothing happens first. */
  readonly wakeAt: number | null;
  readonly outlook: Outlook;
  readonly queueWaits: string | null;
  readonly carryOverWaits: string | null;
}

export function decide(facts: Facts, policy: CompactionPolicy, now: number): Decision {
  if (facts.link !== null) return whileDisconnected(facts);
  const carryOver = planCarryOver(facts, now);
  // Whatever else is waiting belongs in the new conversation.
  const obstacle = facts.carryOver ? { reason: 'The agent will be carried over first.' } : typingObstacle(facts, now);
  // A budget or a usage limit holds back what is automatic, and not a compaction that the user asks for.
  const asked = facts.compactionRequested !== null && !facts.carryOver;
  const compactionObstacle = asked ? typingObstacle({ ...facts, caps: [], error: null }, now) : obstacle;
  const compaction = policy.offers
    ? planOffer(facts, policy, now)
    : planCompaction(facts, policy, compactionObstacle, now);
  const compactsFirst = compaction.outlook.kind === 'announced' || compaction.outlook.kind === 'waiting';
  const inTheWay = obstacle ?? (compactsFirst ? { reason: 'The agent will be compacted first.' } : null);
  const delivery = planDelivery(facts, inTheWay, now);

  const steps: Step[] = [
    recordAt(settlesAt(facts), { type: 'turn-settled', at: now }),
    recordAt(limitLiftsAt(facts), { type: 'limit-reset', at: now }),
    planReminder(facts, now),
    planInterrupt(facts),
    carryOver,
    compaction,
    needsRelaunch(facts, policy) ? (inTheWay ? { wakeAt: obstacle?.until } : { action: { type: 'relaunch' } }) : {},
    delivery,
  ];
  const actions = steps.flatMap((step) => step.action ?? []);
  const times = steps.flatMap((step) => step.wakeAt ?? []);
  return {
    // The facts are brought up to date before anything is done on them.
    action: actions.find((action) => action.type === 'record') ?? actions[0] ?? null,
    wakeAt: times.length > 0 ? Math.min(...times) : null,
    outlook: compaction.outlook,
    queueWaits: delivery.waits,
    carryOverWaits: carryOver.waits,
  };
}

/** Nothing is done on stale knowledge, and no wait for an answer runs out. */
function whileDisconnected({ queue, carryOver }: Facts): Decision {
  const reason = 'Its machine is disconnected.';
  return {
    action: null,
    wakeAt: null,
    outlook: { kind: 'none', reason },
    queueWaits: queue.length > 0 ? reason : null,
    carryOverWaits: carryOver && reason,
  };
}

/** A restart would end a background shell, so a new limit waits for those too. */
function needsRelaunch(facts: Facts, policy: CompactionPolicy): boolean {
  return facts.background.shells === 0 && limitChange(facts, policy) !== null;
}
