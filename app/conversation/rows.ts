import type { ChatProgress } from '../protocol/chat';
import type { Note, Compaction as Recorded, Trigger } from '../protocol/views';
import { formatSize, MINUTE } from '../quantities';
import type { Entry, ToolCall } from './entry';

export interface Call extends ToolCall {
  readonly position: number;
  readonly result?: { readonly position: number; readonly failed: boolean };
}

export type RowContent =
  | { readonly kind: 'user' | 'assistant' | 'cut-short' | Note['kind']; readonly text: string }
  | { readonly kind: 'tools'; readonly calls: readonly Call[] }
  | {
      readonly kind: 'compaction';
      readonly before: number | null;
      readonly after: number | null;
      readonly removed?: number;
      readonly trigger: Trigger;
      readonly summary: string | null;
    };

/** What a view shows as one item. A note has the position of the row before it. */
export type Row = RowContent & { readonly key: string; readonly at: number; readonly position: number };

/** Joins each run of tool calls into one row, and gives each compaction the trigger that Bellows `recorded` for it. */
export function rowsOf(entries: readonly Entry[], recorded: readonly Recorded[]): Row[] {
  const results = new Map(entries.flatMap((entry) => (entry.kind === 'tool-result' ? [[entry.id, entry]] : [])));
  const rows: Row[] = [];
  let calls: Call[] | null = null;

  for (const entry of entries) {
    if (entry.kind === 'title' || entry.kind === 'tool-result') continue;
    const { at, position } = entry;
    const previous = rows.at(-1);
    const place = { at, position, key: previous?.position === position ? `${previous.key}+` : String(position) };
    if (entry.kind === 'tool-call') {
      if (!calls) {
        calls = [];
        rows.push({ kind: 'tools', calls, ...place });
      }
      calls.push({ ...entry, result: results.get(entry.id) });
      continue;
    }
    calls = null;
    if (entry.kind !== 'compaction') rows.push({ kind: entry.kind, text: entry.text, ...place });
    else {
      const known = nearest(recorded, at);
      const trigger = known?.trigger ?? (entry.cause === 'command' ? 'manual' : 'native');
      const before = entry.before ?? known?.before ?? null;
      rows.push({ ...entry, ...place, trigger, before, after: entry.after ?? known?.after ?? null });
    }
  }
  return rows;
}

function nearest(recorded: readonly Recorded[], at: number): Recorded | undefined {
  const gap = (compaction: Recorded): number => Math.abs(compaction.at - at);
  return recorded.filter((known) => !known.carryOver && gap(known) < MINUTE).sort((a, b) => gap(a) - gap(b))[0];
}

/** Puts notes among rows by their times. One beyond either end is left out, unless the conversation has no more there. */
export function withNotes(
  rows: readonly Row[],
  notes: readonly Note[],
  ends: { first: boolean; last: boolean },
): Row[] {
  const all = [...rows];
  for (const note of notes) {
    const index = all.findLastIndex(({ at }) => at <= note.at) + 1;
    if ((index === 0 && !ends.first) || (index === all.length && !ends.last)) continue;
    all.splice(index, 0, { ...note, key: `${note.kind} ${note.at}`, position: all[index - 1]?.position ?? 0 });
  }
  return all;
}

/** The index of the row that shows the record at `position`. */
export function rowAt(rows: readonly Row[], position: number): number {
  const start = rows.findLast((row) => row.position <= position)?.position;
  return Math.max(
    0,
    rows.findIndex((row) => row.position === start),
  );
}

export function changedFiles(calls: readonly Call[]): Set<string> {
  return new Set(calls.flatMap(({ files, result }) => (result?.failed === false ? files : [])));
}

/** The reply that a chat is writing, until `rows` have it. */
export function unrecordedText(reply: ChatProgress['reply'], rows: readonly Row[]): string | null {
  if (!reply) return null;
  return rows.some(({ kind, at }) => kind === 'assistant' && at >= reply.since) ? null : reply.text;
}

export const CHAT_COMPACTING = 'Compacting the conversation context…';

export function compactedLine(before: number | null, after: number | null, removed?: number): string {
  const size = (tokens: number): string => formatSize(tokens).replace('K', 'k');
  if (removed !== undefined) {
    const tokens = before !== null && after !== null && before >= after ? `, ${size(before - after)} tokens` : '';
    return `Context compacted (removed ${removed} ${removed === 1 ? 'message' : 'messages'}${tokens})`;
  }
  if (before === null) return after === null ? 'Context compacted' : `Context compacted · now ${size(after)} tokens`;
  return `Context compacted · ${after === null ? `was ${size(before)}` : `${size(before)} → ${size(after)}`} tokens`;
}
