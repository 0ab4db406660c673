import type { RecentConversation } from '../../../app/protocol/views';
import type { EntryReader, Fragment } from '../../conversation/reader';
import { readJsonLines } from '../../machines/json-lines';
import type { Machine } from '../../machines/machine';
import { asTitle } from '../shared/records/labels';

/** How much of each end of a transcript is read. The first prompt and the last reply are seldom further in. */
const END_BYTES = 1024 * 1024;

interface Stored {
  readonly id: string;
  readonly transcript: string;
}

/** The newest of these in which something was said, for Gemini CLI and Qwen Code. */
export async function recentOf(
  machine: Machine,
  reader: EntryReader,
  stored: readonly Stored[],
  limit: number,
): Promise<RecentConversation[]> {
  const files = await Promise.all(
    stored.map(async (each) => {
      const info = await machine.stat(each.transcript);
      return info ? [{ ...each, ...info }] : [];
    }),
  );
  const recent: RecentConversation[] = [];
  for (const { id, transcript, size, modifiedAt } of files.flat().sort((a, b) => b.modifiedAt - a.modifiedAt)) {
    if (recent.length >= limit) break;
    const start = await fragmentsFrom(machine, reader, transcript, 0);
    const opening = start.find((each) => each.kind === 'user');
    if (!opening) continue;
    const end = size > END_BYTES ? await fragmentsFrom(machine, reader, transcript, size - END_BYTES) : start;
    const { text } = [...start, ...end].findLast((each) => each.kind === 'title') ?? opening;
    const last = end.findLast((each) => each.kind === 'size' || each.kind === 'compaction');
    const contextTokens = last?.kind === 'size' ? last.tokens : (last?.after ?? null);
    recent.push({ id, title: asTitle(text), updatedAt: modifiedAt, contextTokens });
  }
  return recent;
}

async function fragmentsFrom(machine: Machine, reader: EntryReader, path: string, from: number): Promise<Fragment[]> {
  const fragments: Fragment[] = [];
  await readJsonLines(machine, path, {
    markers: reader.markers,
    from,
    until: from + END_BYTES,
    record: (record) => fragments.push(...(reader.read(record)?.fragments ?? [])),
  });
  return fragments;
}
