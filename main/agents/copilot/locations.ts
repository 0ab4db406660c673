import { homeFolder } from '../../machines/variable';
import type { Conversation, Place } from '../adapter';
import { CONVERSATION_ID, pathsOf } from '../claude/locations';

export const CONVERSATIONS = 'session-state';

export function copilotHome(place: Place): string {
  const { join, resolve } = pathsOf(place);
  const { machine, cwd, env } = place;
  return resolve(cwd, env.COPILOT_HOME || join(homeFolder(machine.platform, env) ?? '', '.copilot'));
}

/** It is written from the first prompt on, and holds the subagents' events too. */
export function transcriptPath(place: Place, id: string): string {
  return pathsOf(place).join(copilotHome(place), CONVERSATIONS, id, 'events.jsonl');
}

export async function findTranscript(place: Place, { id }: Conversation): Promise<string | null> {
  const path = transcriptPath(place, id);
  return CONVERSATION_ID.test(id) && (await place.machine.stat(path)) ? path : null;
}

/** Its name, plan, checkpoints and files. The locks belong to a process. */
export async function besideTranscript(place: Place, transcript: string): Promise<string[]> {
  const { join, dirname } = pathsOf(place);
  const folder = dirname(transcript);
  const names = (await place.machine.list(folder)).filter((name) => !/\.(lock|hold)$/.test(name));
  return names.map((name) => join(folder, name)).filter((path) => path !== transcript);
}

export function logFolder(launch: Place & { readonly folder: string }): string {
  return pathsOf(launch).join(launch.folder, 'logs');
}
