import { describeCap, reachedCap } from '../budget/caps';
import type { AgentState } from '../protocol/views';
import type { Facts } from './facts';

export function stateOf(facts: Facts): AgentState {
  const { process, activity, compaction, error } = facts;
  if (process.phase === 'exited') return 'exited';
  if (facts.link !== null) return 'unknown';
  if (process.phase === 'starting' && !process.stalled) return 'starting';
  if (activity.value === 'blocked') return 'needs-input';
  if (compaction && compaction.phase !== 'announced') return 'compacting';
  if (reachedCap(facts.caps)) return 'over-budget';
  if (facts.turn) return 'working';
  if (process.phase === 'starting') return facts.box.value === 'hidden' ? 'needs-input' : 'unknown';
  if (error) return error.kind;
  return activity.value === 'idle' ? 'idle' : 'unknown';
}

/** In the middle of something that ending its process would cut short. */
export function isAtWork(state: AgentState): boolean {
  return state === 'working' || state === 'compacting' || state === 'needs-input';
}

/** What the agent asks, or what went wrong. */
export function detailOf(facts: Facts): string | null {
  const { process } = facts;
  if (process.phase === 'exited') return process.reason;
  switch (stateOf(facts)) {
    case 'needs-input':
      return facts.ask ?? (process.phase === 'starting' ? 'Waits at a start-up dialog' : 'Waits for your answer');
    case 'over-budget': {
      const cap = reachedCap(facts.caps);
      return cap ? describeCap(cap) : null;
    }
    case 'limited':
    case 'failed':
      return facts.error?.reason ?? null;
    case 'idle':
      return facts.cutShort ? 'Its last turn was cut short when its process ended. Tell it to go on.' : null;
    default:
      return facts.link;
  }
}
