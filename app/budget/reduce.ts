import type { AgentEvent } from '../agent/events';
import type { Facts } from '../agent/facts';
import type { Step } from '../agent/step';
import { reachedCap } from './caps';

/** What the agent has spent, its caps, and whether one has stopped its turn. */
export function reduceBudget({ atCap }: Facts, event: AgentEvent): Partial<Facts> | undefined {
  switch (event.type) {
    case 'spend':
      return { tally: event.tally };
    case 'caps':
      // A held turn goes on by itself once the cap lifts.
      return { caps: event.caps, atCap: atCap === 'held' && !reachedCap(event.caps) ? null : atCap };
    case 'turn-held':
      return { atCap: 'held' };
    case 'turn-cut':
      return { atCap: 'cut' };
    case 'turn-settled':
    case 'launching':
    case 'exited':
      return atCap === 'held' ? { atCap: 'cut' } : undefined;
    case 'prompt':
      return atCap ? { atCap: null } : undefined;
    default:
      return undefined;
  }
}

/** The one key that Bellows presses in a running turn: once, at a cap, and never while a dialog could take it. */
export function planInterrupt({ atCap, activity, launch, caps, turn }: Facts): Step {
  const runsOn = launch?.capInterrupts && atCap === null && reachedCap(caps) && turn?.promptAt && !turn.end;
  return (atCap === 'held' || runsOn) && activity.value === 'working' ? { action: { type: 'interrupt' } } : {};
}
