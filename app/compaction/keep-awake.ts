import type { AgentView } from '../protocol/views';

type Watched = Pick<AgentView, 'state' | 'outlook'>;

/** Whether to hold off the computer's idle sleep, which would halt a turn or let a cache go cold uncompacted. */
export function keepsAwake(agents: readonly Watched[], power: { wanted: boolean; onMains: boolean }): boolean {
  return power.wanted && power.onMains && agents.some(needsTheComputer);
}

function needsTheComputer({ state, outlook }: Watched): boolean {
  if (state === 'working' || state === 'compacting') return true;
  // Behind a dialog or a draft, a compaction waits for the user and not for the clock.
  return (state === 'idle' || state === 'failed') && (outlook.kind === 'scheduled' || outlook.kind === 'announced');
}
