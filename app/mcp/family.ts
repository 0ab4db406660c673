import type { AgentView } from '../protocol/views';

type Member = Pick<AgentView, 'id' | 'parent'>;

/** Who started whom, among some agents. */
export interface Family<T> {
  /** The agent itself, its parent, and so on up. */
  line(agent: T): T[];
  /** Those that it started, those that they started, and so on. */
  descendants(agent: T): T[];
}

export function familyOf<T>(agents: readonly T[], memberOf: (agent: T) => Member): Family<T> {
  const byId = new Map(agents.map((agent) => [memberOf(agent).id, agent]));
  const line = (agent: T): T[] => {
    const found = new Set<T>();
    // Only a damaged file could make an agent its own ancestor.
    for (let at: T | undefined = agent; at && !found.has(at); at = byId.get(memberOf(at).parent ?? '')) found.add(at);
    return [...found];
  };
  const below = new Map(agents.map((agent): [T, T[]] => [agent, []]));
  for (const agent of agents) for (const elder of line(agent).slice(1)) below.get(elder)?.push(agent);
  return { line, descendants: (agent) => below.get(agent) ?? [] };
}

/** Each agent under its parent, and otherwise in the order given. One whose parent is not there is at the top. */
export function underParents<T extends Member>(agents: readonly T[]): { agent: T; depth: number }[] {
  const { line } = familyOf(agents, (agent) => agent);
  const places = new Map(agents.map((agent, at) => [agent, String(at).padStart(9, '0')]));
  return agents
    .map((agent) => ({ agent, path: line(agent).map((member) => places.get(member)) }))
    .map(({ agent, path }) => ({ agent, depth: path.length - 1, key: path.reverse().join() }))
    .sort((a, b) => (a.key < b.key ? -1 : 1))
    .map(({ agent, depth }) => ({ agent, depth }));
}
