import type { AgentView } from './protocol/views';

export function isFinished(agent: AgentView): boolean {
  return agent.state === 'idle' && agent.unread;
}

/** An exit has a reason only when nobody asked for it. */
export function hasCrashed(agent: AgentView): boolean {
  return agent.state === 'exited' && agent.detail !== null;
}

/** Lower is more urgent. Null: it does not need the user. */
function urgency(agent: AgentView): number | null {
  if (agent.archived) return null;
  if (agent.state === 'needs-input') return 0;
  if (['failed', 'limited', 'over-budget'].includes(agent.state) || hasCrashed(agent)) return 1;
  return isFinished(agent) ? 2 : null;
}

/** Blocked agents, then failed ones, longest waiting first; then finished ones, warm caches first and by expiry. */
export function needsYou(agents: readonly AgentView[], now: number): AgentView[] {
  const expiry = (agent: AgentView): number =>
    isFinished(agent) && agent.cache && agent.cache.expiresAt > now ? agent.cache.expiresAt : Number.MAX_SAFE_INTEGER;
  return agents
    .filter((agent) => urgency(agent) !== null)
    .sort((a, b) => Number(urgency(a)) - Number(urgency(b)) || expiry(a) - expiry(b) || a.stateSince - b.stateSince);
}
