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

/** One spell of waiting. An agent that was answered and asks again has a new one. */
const spellOf = ({ id, stateSince }: AgentView): string => `${id} ${stateSince}`;

/**
 * The most urgent agent that this round has not visited, other than the `active` one. Its place in the list cannot
 * say, since a finished agent leaves the list when visited and a blocked one stays.
 */
export function nextInRound(
  waiting: readonly AgentView[],
  visited: readonly string[],
  active: string | null,
): { agent: AgentView; visited: readonly string[] } | null {
  const others = waiting.filter(({ id }) => id !== active);
  const unvisited = others.find((agent) => !visited.includes(spellOf(agent)));
  const agent = unvisited ?? others[0] ?? waiting[0];
  if (!agent) return null;
  const kept = unvisited ? waiting.map(spellOf).filter((spell) => visited.includes(spell)) : [];
  return { agent, visited: [...kept, spellOf(agent)] };
}
