import { messageOf } from '../../../app/refusal';
import { afterResponse } from './history';
import { callOutput, callsIn, countMessages, type Item, isCompaction } from './items';
import type { Figures } from './records';
import { apiOf, CLOSED, noteFailure, persist, type Work } from './work';

/** A standalone compaction. One that fails is reported, and leaves the context as it was. */
export async function compact(work: Work, cause: 'command' | 'automatic'): Promise<void> {
  const { journal } = work;
  journal.tell({ type: 'compaction-started', cause });
  if (journal.history.items.length === 0) return journal.tell({ type: 'compaction-failed', reason: null });
  try {
    const output = await persist(work, () => apiOf(work).compact(journal.history.items));
    const { items, size } = journal.history;
    journal.add({ type: 'compacted', output, cause, compaction: await measure(work, items, output, size) });
  } catch (error) {
    noteFailure(work, error);
    compactionFailed(work, error);
  }
}

export function compactionFailed({ journal, signal }: Work, error: unknown): void {
  if (signal.reason === CLOSED) return;
  journal.tell({ type: 'compaction-failed', reason: signal.aborted ? null : messageOf(error) });
}

/** What the server's own compaction removed, if `output` holds one. The reply counts on both sides. */
export async function serverCompaction(work: Work, output: readonly Item[]): Promise<Figures | undefined> {
  if (!output.some(isCompaction)) return undefined;
  const { items } = work.journal.history;
  return measure(work, [...items, ...output.filter((each) => !isCompaction(each))], afterResponse(items, output), null);
}

/** A compaction's own usage is what the pass cost, and says nothing of either size. */
async function measure(
  work: Work,
  old: readonly Item[],
  next: readonly Item[],
  known: number | null,
): Promise<Figures> {
  const { count } = apiOf(work);
  const [before, after] = await Promise.all([known ?? count(withCallsClosed(old)), count(withCallsClosed(next))]);
  return { before, after, removed: Math.max(0, countMessages(old) - countMessages(next)) };
}

/** The API takes no call without a result. */
function withCallsClosed(items: readonly Item[]): Item[] {
  const answered = new Set(items.flatMap(({ type, call_id }) => (type === 'function_call_output' ? [call_id] : [])));
  const open = callsIn(items).filter(({ call_id }) => !answered.has(call_id));
  return [...items, ...open.map(({ call_id }) => callOutput(call_id, ''))];
}
