import { basename, join } from 'node:path';
import type { RecentConversation } from '../../../app/protocol/views';
import { readJsonLines } from '../../machines/json-lines';
import type { Conversation, Place } from '../adapter';
import { asTitle } from '../shared/records/labels';
import { type ChatRecord, MARKERS, parseRecord } from './records';

const EXTENSION = '.jsonl';
/** How much of a file's end is searched for its last size. */
const TAIL_BYTES = 256 * 1024;

/** Apart from any one agent's files, since another may resume a conversation. */
function folderOf({ dataFolder }: Place): string {
  if (dataFolder === undefined) throw new Error('Only an engine knows where chats are kept.');
  return join(dataFolder, 'chats');
}

export function transcriptPath(place: Place, id: string): string {
  return join(folderOf(place), id + EXTENSION);
}

export async function findTranscript(place: Place, { id }: Conversation): Promise<string | null> {
  const path = transcriptPath(place, id);
  return (await place.machine.stat(path)) ? path : null;
}

export async function readRecords(
  { machine }: Place,
  path: string,
  take: (record: ChatRecord) => void,
  range: { from?: number; until?: number } = {},
): Promise<void> {
  await readJsonLines(machine, path, {
    ...range,
    markers: MARKERS,
    record(json) {
      const record = parseRecord(json);
      if (record) take(record);
    },
  });
}

export async function recentConversations(place: Place, limit: number): Promise<RecentConversation[]> {
  const folder = folderOf(place);
  const files = await Promise.all(
    (await place.machine.list(folder)).map(async (name) => {
      const path = join(folder, name);
      return { path, size: 0, modifiedAt: 0, ...(await place.machine.stat(path)) };
    }),
  );
  const found: RecentConversation[] = [];
  for (const { path, size, modifiedAt } of files.sort((a, b) => b.modifiedAt - a.modifiedAt)) {
    if (found.length === limit) break;
    const title = path.endsWith(EXTENSION) && (await titleIfHeldHere(place, path));
    if (!title) continue;
    const contextTokens = await lastSize(place, path, Math.max(0, size - TAIL_BYTES));
    found.push({ id: basename(path, EXTENSION), title, updatedAt: modifiedAt, contextTokens });
  }
  return found;
}

async function titleIfHeldHere(place: Place, path: string): Promise<string | null> {
  const head: ChatRecord[] = [];
  await readRecords(place, path, (record) => head.push(record), { until: 1 });
  const here = head.some((record) => record.type === 'start' && record.cwd === place.cwd);
  const prompt = head.find((record) => record.type === 'prompt');
  return here && prompt ? asTitle(prompt.text) : null;
}

async function lastSize(place: Place, path: string, from: number): Promise<number | null> {
  let size: number | null = null;
  const take = (record: ChatRecord): void => {
    if (record.type === 'response') size = record.size;
    if (record.type === 'compacted') size = record.compaction.after;
  };
  await readRecords(place, path, take, { from });
  return size;
}
