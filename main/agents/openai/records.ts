import { z } from 'zod';
import { item } from './items';

const tokens = z.number().nonnegative();
const request = z.object({
  id: z.string(),
  model: z.string(),
  input: tokens,
  cacheWrite: tokens,
  cacheRead: tokens,
  output: tokens,
});

/** What a compaction did. A size that the server would not count is null. */
const figures = z.object({ before: tokens.nullable(), after: tokens.nullable(), removed: z.int() });
export type Figures = z.infer<typeof figures>;

const outcome = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('finished'), reply: z.string().nullable() }),
  z.object({ kind: z.literal('interrupted') }),
  z.object({ kind: z.literal('failed'), reason: z.string() }),
  z.object({ kind: z.literal('limited'), reason: z.string(), resetsAt: z.number().nullable() }),
]);

const happening = z.discriminatedUnion('type', [
  z.object({ type: z.literal('start'), cwd: z.string() }),
  z.object({ type: z.literal('prompt'), text: z.string() }),
  z.object({ type: z.literal('retry') }),
  /** What a request cost, whatever came of it. */
  z.object({ type: z.literal('spent'), request }),
  /** Only one that completed. `stored` is its id, if the server keeps it. */
  z.object({
    type: z.literal('response'),
    output: z.array(item),
    stored: z.string().nullable(),
    size: tokens.nullable(),
    compaction: figures.optional(),
  }),
  z.object({ type: z.literal('result'), call: z.string(), text: z.string(), failed: z.boolean() }),
  /** A standalone compaction, whose output is the whole of the next context. */
  z.object({
    type: z.literal('compacted'),
    output: z.array(item),
    cause: z.enum(['command', 'automatic']),
    compaction: figures,
  }),
  /** Something that the user should know, and what the context gave up for it. */
  z.object({ type: z.literal('notice'), text: z.string(), drops: z.enum(['chain', 'unknown-items']).optional() }),
  z.object({
    type: z.literal('ended'),
    /** Null: its launch ended first. */
    outcome: outcome.nullable(),
    /** What had arrived of a reply that never completed. It is shown, and never sent. */
    partial: z.string().optional(),
    /** The server will never take what was added since its last reply. */
    refused: z.boolean().optional(),
  }),
]);
export type Happening = z.infer<typeof happening>;

/** One line of a conversation's file. */
export type ChatRecord = Happening & { readonly at: number };

/** Every line has it. */
export const MARKERS = ['"at"'];

const dated = z.object({ at: z.number() });

export function parseRecord(json: unknown): ChatRecord | null {
  const what = happening.safeParse(json).data;
  const when = dated.safeParse(json).data;
  return what && when ? { ...what, ...when } : null;
}
