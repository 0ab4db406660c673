import type { AgentEvent } from '../agent/events';
import { type Facts, isHistory, isStale } from '../agent/facts';
import type { Trigger } from '../protocol/views';

/** Where a compaction stands, and the record of those that are done. */
export function reduceCompaction(facts: Facts, event: AgentEvent): Partial<Facts> | undefined {
  const { compaction, compactions } = facts;
  const underWay = compaction?.phase === 'announced' ? null : compaction;
  const isOld = (at: number): boolean => isStale(facts, at) || isHistory(facts, at) || at <= facts.compactionEndedAt;

  switch (event.type) {
    case 'compaction-announced':
      return { compaction: { phase: 'announced', trigger: event.trigger, firesAt: event.firesAt } };
    case 'compaction-withdrawn':
      return { compaction: underWay };
    case 'compaction-requested':
      if (underWay) return undefined;
      return {
        compaction: null,
        compactionRequested: {
          trigger: event.trigger ?? compaction?.trigger ?? 'manual',
          instructions: event.instructions ?? '',
        },
      };
    case 'compacts-itself':
      return { compactsItself: event.value };
    case 'launched':
      return { compactsItself: false };
    case 'plan':
      return { plan: event.plan };
    case 'compaction-skipped':
      return {
        compaction: underWay,
        compactionRequested: null,
        compactionSkipped: true,
        offerAnsweredAt: event.at,
        ...turnUsed(facts),
      };
    case 'offer-taken':
      return { offerAnsweredAt: event.at };
    case 'compaction-typed':
      return {
        compaction: { phase: 'typed', trigger: event.trigger, since: event.at },
        compactionRequested: null,
        ...turnUsed(facts),
      };
    case 'compaction-started': {
      if (isOld(event.at)) return undefined;
      const trigger = underWay?.trigger ?? triggerOf(facts, event.cause);
      return { compaction: { phase: 'running', trigger, since: Math.max(event.at, underWay?.since ?? 0) } };
    }
    case 'compacted': {
      const { at, before, after } = event;
      if (isHistory(facts, at) || compactions.some((done) => done.at === at)) return undefined;
      const trigger = underWay?.trigger ?? triggerOf(facts, event.cause ?? 'automatic');
      const known = {
        startedAt: underWay?.since ?? null,
        carryOver: false,
        cacheLifetime: facts.cache?.lifetime ?? null,
      };
      return {
        compactions: [...compactions, { at, trigger, before, after, ...known }],
        compaction: null,
        compactionRequested: null,
        compactionFailure: null,
        compactionEndedAt: Math.max(at, facts.compactionEndedAt),
      };
    }
    case 'compaction-failed': {
      const { at, reason } = event;
      if (!underWay && isOld(at)) return undefined;
      // A failure from before this attempt began belongs to an earlier one.
      if (underWay && at < underWay.since) return undefined;
      const ended = { compaction: null, compactionEndedAt: at };
      // One that the CLI gave up in mid-turn was not the user's to cancel.
      if (reason === null) return underWay && !facts.turn?.promptAt ? { ...ended, compactionSkipped: true } : ended;
      const notes = [...facts.notes, { at, kind: 'compaction-failed' as const, text: reason }];
      return { ...ended, notes, compactionFailure: { count: (facts.compactionFailure?.count ?? 0) + 1, at, reason } };
    }
    case 'turn-settled':
      return facts.turn?.end && facts.turn.end.outcome.kind !== 'interrupted'
        ? { compactionSkipped: false }
        : undefined;
    case 'conversation':
      if (!facts.conversation || event.id === facts.conversation.id) return undefined;
      return { compaction: underWay, compactionRequested: null, compactionSkipped: false, compactionFailure: null };
    case 'launching':
    case 'exited':
      // Whether a compaction that was cut short took effect is unknown, so none follows until a turn has measured it.
      return { compaction: null, compactionSkipped: facts.compactionSkipped || underWay !== null };
    default:
      return undefined;
  }
}

/** An agent has one turn for each window of its plan, whether it takes it or the user skips it. */
function turnUsed({ plan: { turn }, limitTurnsUsed }: Facts): Partial<Facts> {
  return turn ? { limitTurnsUsed: { ...limitTurnsUsed, [turn.minutes]: turn.resetsAt } } : {};
}

/** The trigger of a compaction that Bellows did not type. */
function triggerOf({ launch, model }: Facts, cause: 'command' | 'automatic'): Trigger {
  if (cause === 'command') return 'manual';
  const limit = launch?.midTurnAt ?? null;
  return limit !== null && limit <= (model?.ceiling ?? limit) ? 'threshold' : 'native';
}
