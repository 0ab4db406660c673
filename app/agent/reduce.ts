import { reduceBudget } from '../budget/reduce';
import { reduceCarryOver } from '../carry-over/reduce';
import { reduceCompaction } from '../compaction/reduce';
import { reduceGit } from '../git/reduce';
import { reduceQueue } from '../queue/reduce';
import { reduceConversation } from './conversation';
import type { AgentEvent } from './events';
import type { Facts } from './facts';
import { reduceProcess } from './process';
import { reduceTurn } from './turn';

const reducers = [
  reduceProcess,
  reduceTurn,
  reduceConversation,
  reduceCompaction,
  reduceQueue,
  reduceBudget,
  reduceCarryOver,
  reduceGit,
];

/** Each part of the rules sees every event and the facts as they were before it, and says which facts change. */
export function reduce(facts: Facts, event: AgentEvent): Facts {
  let next = facts;
  for (const reducer of reducers) {
    const change = reducer(facts, event);
    if (change) next = { ...next, ...change };
  }
  return next.process.phase === 'starting' && isUp(next) ? { ...next, process: { phase: 'running' } } : next;
}

function isUp({ launch, activity, box }: Facts): boolean {
  if (!launch) return false;
  return (
    !launch.reportsState || (activity.value !== 'unknown' && box.value !== 'hidden') || activity.value === 'blocked'
  );
}
