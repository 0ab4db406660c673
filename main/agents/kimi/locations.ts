import type { Conversation, Place } from '../adapter';
import { CONVERSATION_ID, inConfigFolder, pathsOf } from '../shared/records/paths';

export const CONVERSATIONS = 'sessions';
export const MAIN_AGENT = 'main';

export const kimiPath = inConfigFolder('KIMI_CODE_HOME', '.kimi-code');

/** Has a folder for the main agent and for each subagent. Conversations are grouped by a hash of where they began. */
export async function agentsFolder(place: Place, id: string): Promise<string | null> {
  if (!CONVERSATION_ID.test(id)) return null;
  const groups = (await place.machine.list(kimiPath(place, CONVERSATIONS))).filter((name) => !name.startsWith('.'));
  for (const group of groups) {
    const folder = kimiPath(place, CONVERSATIONS, group, id);
    if (await place.machine.stat(folder)) return pathsOf(place).join(folder, 'agents');
  }
  return null;
}

export function wirePath(place: Place, agents: string, agent: string): string {
  return pathsOf(place).join(agents, agent, 'wire.jsonl');
}

export async function findTranscript(place: Place, { id }: Conversation): Promise<string | null> {
  const agents = await agentsFolder(place, id);
  const path = agents && wirePath(place, agents, MAIN_AGENT);
  return path && (await place.machine.stat(path)) ? path : null;
}

/** The file that makes the folder a conversation, and the subagents' work. */
export async function besideTranscript(place: Place, transcript: string): Promise<string[]> {
  const { join } = pathsOf(place);
  const agents = join(transcript, '..', '..');
  const state = join(agents, '..', 'state.json');
  const subagents = (await place.machine.list(agents)).filter((name) => name !== MAIN_AGENT);
  return [...((await place.machine.stat(state)) ? [state] : []), ...subagents.map((name) => join(agents, name))];
}
