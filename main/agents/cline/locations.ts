import type { Conversation, Place } from '../adapter';
import { inConfigFolder, pathsOf } from '../shared/records/paths';

export const clinePath = inConfigFolder('CLINE_DIR', '.cline');

/** A path in the CLI's data folder. */
export function dataPath(place: Place, ...names: string[]): string {
  const { join, resolve } = pathsOf(place);
  return resolve(place.cwd, place.env.CLINE_DATA_DIR || join(clinePath(place), 'data'), ...names);
}

/** Where the preload script notes each request of this launch. */
export function requestsPath(launch: Place & { readonly folder: string }): string {
  return pathsOf(launch).join(launch.folder, 'requests.jsonl');
}

export const MESSAGES = '.messages.json';

export function conversationFile(
  place: Place,
  id: string,
  ending: '.json' | '.compaction.json' | typeof MESSAGES,
): string {
  return dataPath(place, 'sessions', id, `${id}${ending}`);
}

/** Cline resumes from its own file, and Bellows reads the record that it keeps of that. */
export async function findTranscript(place: Place, { id, transcript }: Conversation): Promise<string | null> {
  const own = conversationFile(place, id, MESSAGES);
  return (await place.machine.stat(own)) ? (transcript ?? own) : null;
}

/** Cline's own files, from which it takes a conversation back into its database. */
export async function besideTranscript(place: Place, _transcript: string, id: string): Promise<string[]> {
  return [dataPath(place, 'sessions', id)];
}
