import type { Place } from '../adapter';
import { inConfigFolder, pathsOf } from '../shared/records/paths';

export const grokPath = inConfigFolder('GROK_HOME', '.grok');

export const TRANSCRIPT = 'updates.jsonl';

/** Conversations are grouped by working folder, which `--worktree` changes and a long path turns into a hash. */
export async function conversationFolder(place: Place, id: string): Promise<string | null> {
  const groups = await place.machine.list(grokPath(place, 'sessions'));
  for (const group of [encodeURIComponent(place.cwd), ...groups.filter((name) => !name.includes('.sqlite'))]) {
    const folder = grokPath(place, 'sessions', group, id);
    if (await place.machine.stat(folder)) return folder;
  }
  return null;
}

export async function findTranscript(place: Place, { id }: { readonly id: string }): Promise<string | null> {
  const folder = await conversationFolder(place, id);
  const path = folder && pathsOf(place).join(folder, TRANSCRIPT);
  return path && (await place.machine.stat(path)) ? path : null;
}
