import type { Conversation, Place } from '../adapter';
import { CONVERSATION_ID, inConfigFolder, pathsOf } from '../shared/records/paths';

export const CONVERSATIONS = 'session-state';

export const copilotHome = inConfigFolder('COPILOT_HOME', '.copilot');

/** It is written from the first prompt on, and holds the subagents' events too. */
export function transcriptPath(place: Place, id: string): string {
  return pathsOf(place).join(copilotHome(place), CONVERSATIONS, id, 'events.jsonl');
}

export async function findTranscript(place: Place, { id }: Conversation): Promise<string | null> {
  const path = transcriptPath(place, id);
  return CONVERSATION_ID.test(id) && (await place.machine.stat(path)) ? path : null;
}

export function logFolder(launch: Place & { readonly folder: string }): string {
  return pathsOf(launch).join(launch.folder, 'logs');
}
