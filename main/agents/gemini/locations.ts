import { z } from 'zod';
import { parseJson } from '../../machines/json-lines';
import { homeFolder } from '../../machines/variable';
import type { Conversation, Place } from '../adapter';
import { pathsOf } from '../shared/records/paths';

/** Enough for the first line of a transcript. */
const HEADER_BYTES = 4096;
const projects = z.object({ projects: z.record(z.string(), z.string()) });
const header = z.object({ sessionId: z.string(), startTime: z.iso.datetime() });

/** The folder that holds `.gemini`. */
export function geminiHome(place: Place): string {
  const home = place.env.GEMINI_CLI_HOME || homeFolder(place.machine.platform, place.env);
  return pathsOf(place).resolve(place.cwd, home ?? '');
}

export function geminiPath(place: Place, ...names: string[]): string {
  return pathsOf(place).join(geminiHome(place), '.gemini', ...names);
}

/** Where Gemini keeps what belongs to the working folder. Null until it has run there. */
export async function projectFolder(place: Place): Promise<string | null> {
  const text = await place.machine.readText(geminiPath(place, 'projects.json'));
  const key = place.machine.platform === 'win32' ? place.cwd.toLowerCase() : place.cwd;
  const name = projects.safeParse(parseJson(text ?? '')).data?.projects[key];
  return name ? geminiPath(place, 'tmp', name) : null;
}

export interface StoredConversation {
  readonly id: string;
  readonly transcript: string;
  readonly startedAt: number;
}

/** Those of the working folder: all, or those whose file names end with `ending`, or that have changed `since`. */
export async function storedConversations(
  place: Place,
  { ending = '', since = 0 } = {},
): Promise<StoredConversation[]> {
  const { machine } = place;
  const { join } = pathsOf(place);
  const project = await projectFolder(place);
  if (!project) return [];
  const names = (await machine.list(join(project, 'chats'))).filter((name) => name.endsWith(`${ending}.jsonl`));
  const found: StoredConversation[] = [];
  for (const name of names) {
    const transcript = join(project, 'chats', name);
    const info = await machine.stat(transcript);
    if (!info || info.modifiedAt < since) continue;
    const [line = ''] = String((await machine.read(transcript, 0, HEADER_BYTES)) ?? '').split('\n', 1);
    const first = header.safeParse(parseJson(line)).data;
    if (first) found.push({ id: first.sessionId, transcript, startedAt: Date.parse(first.startTime) });
  }
  return found;
}

/** Resuming can leave a second, empty file for the same conversation, so this is the oldest. */
export async function locate(place: Place, { id }: Pick<Conversation, 'id'>): Promise<string | null> {
  const found = (await storedConversations(place, { ending: id.slice(0, 8) })).filter((each) => each.id === id);
  return found.sort((a, b) => a.startedAt - b.startedAt)[0]?.transcript ?? null;
}
