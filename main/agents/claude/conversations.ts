import type { RecentConversation } from '../../../app/protocol/views';
import type { Conversation, Place } from '../adapter';
import { asTitle } from '../shared/records/labels';
import { CONVERSATION_ID, pathsOf } from '../shared/records/paths';
import { configPath, projectFolder, TRANSCRIPT_SUFFIX } from './locations';
import { readOpening, readTail } from './transcript-ends';

/** Where a conversation's transcript may be, likeliest first: it stays with the folder that it was begun in. */
async function* candidates(place: Place, { id, transcript }: Conversation): AsyncGenerator<string> {
  if (transcript) yield transcript;
  if (!CONVERSATION_ID.test(id)) return;
  const name = id + TRANSCRIPT_SUFFIX;
  yield pathsOf(place).join(projectFolder(place), name);
  for (const folder of await place.machine.list(configPath(place, 'projects'))) {
    yield configPath(place, 'projects', folder, name);
  }
}

export async function findTranscript(place: Place, conversation: Conversation): Promise<string | null> {
  for await (const path of candidates(place, conversation)) {
    if ((await place.machine.stat(path)) && (await readOpening(place.machine, path)) !== null) return path;
  }
  return null;
}

export async function recentConversations(place: Place, limit: number): Promise<RecentConversation[]> {
  const recent: RecentConversation[] = [];
  for (const { id, path, updatedAt } of await transcriptsNewestFirst(place)) {
    if (recent.length >= limit) break;
    const [opening, tail] = await Promise.all([readOpening(place.machine, path), readTail(place.machine, path)]);
    if (opening === null) continue;
    recent.push({ id, title: asTitle(tail.title || untagged(opening)), updatedAt, contextTokens: tail.tokens });
  }
  return recent;
}

async function transcriptsNewestFirst(place: Place): Promise<{ id: string; path: string; updatedAt: number }[]> {
  const folder = projectFolder(place);
  const names = (await place.machine.list(folder)).filter((name) => name.endsWith(TRANSCRIPT_SUFFIX));
  const files = await Promise.all(
    names.map(async (name) => {
      const path = pathsOf(place).join(folder, name);
      const info = await place.machine.stat(path);
      const id = name.slice(0, -TRANSCRIPT_SUFFIX.length);
      return info && !info.directory ? [{ id, path, updatedAt: info.modifiedAt }] : [];
    }),
  );
  return files.flat().sort((a, b) => b.updatedAt - a.updatedAt);
}

/** The CLI wraps commands and pasted text in tags of its own. */
function untagged(text: string): string {
  return text.replace(/<command-message>[^<]*|<\/?(command-\w+|pasted_content)[^>]*>/g, ' ');
}
