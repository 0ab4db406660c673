import { z } from 'zod';
import { parseJson, readJsonLines } from '../../machines/json-lines';
import type { Place } from '../adapter';
import { type Context, createMeter } from './meter';
import { findSegment, type RolloutFile } from './rollout-files';
import { parseRecord, RECORD_MARKERS, type RolloutRecord } from './rollout-records';

/** The first line holds Codex's instructions, about 20 KB. */
const HEAD_BYTES = [64 * 1024, 4 * 1024 * 1024];
/** The last request is nearly always within the first of these. Beyond the last, the size is unknown. */
const TAIL_BYTES = [128 * 1024, 2 * 1024 * 1024, 32 * 1024 * 1024];

const header = z.object({
  type: z.literal('session_meta'),
  payload: z.object({
    cwd: z.string(),
    source: z.unknown().optional(),
    thread_source: z.string().nullish(),
    model_provider: z.string().nullish(),
    history_base: z
      .object({ thread_id: z.string(), end_ordinal_exclusive: z.number(), end_byte_offset: z.number() })
      .nullish(),
  }),
});

export type Header = z.output<typeof header>['payload'];

/** Null until the first line is whole, and for a compressed file. */
export async function readHeader({ machine }: Place, file: RolloutFile): Promise<Header | null> {
  for (const length of file.compressed ? [] : HEAD_BYTES) {
    const head = await machine.read(file.path, 0, length);
    const end = head?.indexOf('\n') ?? -1;
    if (head && end !== -1) return header.safeParse(parseJson(head.toString('utf8', 0, end))).data?.payload ?? null;
  }
  return null;
}

/** False for the thread of a subagent or a side chat. */
export function isConversation({ source, thread_source }: Header): boolean {
  return typeof source !== 'object' && (thread_source ?? 'user') === 'user';
}

/**
 * The records that lead up to a thread's last context size before the time `before`. A fork or a rewind copies no
 * history, so they may come from the rollout that it builds on.
 */
export async function readLastRecords(place: Place, file: RolloutFile, before: number): Promise<RolloutRecord[]> {
  const visited = new Set<string>();
  let end = { offset: Number.POSITIVE_INFINITY, ordinal: Number.POSITIVE_INFINITY };
  for (let source: RolloutFile | null = file; source && !source.compressed && !visited.has(source.path); ) {
    visited.add(source.path);
    const until = Math.min(end.offset, (await place.machine.stat(source.path))?.size ?? 0);
    for (const length of TAIL_BYTES) {
      const all = await readRecords(place, source, Math.max(0, until - length), until);
      const records = all.filter(({ at, ordinal }) => at < before && ordinal < end.ordinal);
      if (lastContext(records)) return records;
      if (length >= until) break;
      if (length === TAIL_BYTES.at(-1)) return [];
    }
    const base: Header['history_base'] = (await readHeader(place, source))?.history_base;
    if (!base) break;
    end = { offset: base.end_byte_offset, ordinal: Math.min(end.ordinal, base.end_ordinal_exclusive) };
    source = await findSegment(place, base.thread_id);
  }
  return [];
}

export function lastContext(records: readonly RolloutRecord[]): Context | null {
  const meter = createMeter(() => undefined);
  for (const record of records) meter.read(record);
  return meter.context();
}

/** Reads from `from` to a little past `until`. */
export async function readRecords(
  { machine }: Place,
  { path }: RolloutFile,
  from: number,
  until: number,
): Promise<RolloutRecord[]> {
  const records: (RolloutRecord | null)[] = [];
  const record = (json: unknown): unknown => records.push(parseRecord(json));
  await readJsonLines(machine, path, { markers: RECORD_MARKERS, from, until, record });
  return records.filter((found) => found !== null);
}
