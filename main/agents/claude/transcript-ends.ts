import { z } from 'zod';
import { contextOf } from '../../../app/agent/signals';
import { readJsonLines } from '../../machines/json-lines';
import type { Machine } from '../../machines/machine';
import { type Line, MARKERS, parseLine } from './transcript-lines';

/** The first usually holds several turns; the second gets past a pasted image or a stored system prompt. */
const TAIL_BYTES = [256 * 1024, 8 * 1024 * 1024];
const TITLE_MARKERS = ['"custom-title"', '"ai-title"'];

const titleSchema = z.object({ customTitle: z.string().optional(), aiTitle: z.string().optional() });

export interface Tail {
  /** The main thread's lines that bear on its size, oldest first. */
  readonly lines: readonly Line[];
  /** The context size that the last of them leaves. */
  readonly tokens: number | null;
  /** The CLI repeats its titles, so the tail has the current one. */
  readonly title: string | undefined;
}

/** Reads the end of a transcript, back to its last reply or compaction if that is within reach. */
export async function readTail(machine: Machine, path: string): Promise<Tail> {
  const size = (await machine.stat(path))?.size ?? 0;
  const titles: z.infer<typeof titleSchema> = {};
  let lines: Line[] = [];
  let last: Line | undefined;

  for (const bytes of TAIL_BYTES) {
    lines = [];
    await readJsonLines(machine, path, {
      markers: [...MARKERS.sizes, ...TITLE_MARKERS],
      from: Math.max(0, size - bytes),
      record(record) {
        const line = parseLine(record);
        if (!line) Object.assign(titles, titleSchema.safeParse(record).data);
        else if (!line.sidechain) lines.push(line);
      },
    });
    last = lines.findLast(({ kind }) => kind === 'reply' || kind === 'compacted');
    if (last || size <= bytes) break;
  }
  const tokens = last?.kind === 'reply' ? contextOf(last.request) : last?.kind === 'compacted' ? last.after : null;
  return { lines, tokens, title: titles.customTitle || titles.aiTitle };
}

/** The first thing said in a conversation, as text where the user said it. Null when it has no message. */
export async function readOpening(machine: Machine, path: string): Promise<string | null> {
  let opening: string | null = null;
  await readJsonLines(machine, path, {
    markers: ['"user"', '"assistant"'],
    // Reading stops with the piece of the file that holds the first message.
    get until() {
      return opening === null ? Number.POSITIVE_INFINITY : 0;
    },
    record(record) {
      const line = opening === null ? parseLine(record) : null;
      if (line?.kind === 'prompt' && !line.sidechain) opening = line.text;
      else if (line?.kind === 'reply' && !line.sidechain) opening = '';
    },
  });
  return opening;
}
