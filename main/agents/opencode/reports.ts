import { z } from 'zod';
import type { TurnOutcome } from '../../../app/agent/signals';
import { lenient } from '../shared/records/lenient';

const count = z.number().nonnegative();
const reply = z.object({
  id: z.string(),
  modelID: z.string(),
  tokens: z.object({ input: count, output: count, reasoning: count, cache: z.object({ read: count, write: count }) }),
});
const error = lenient(
  z.object({
    name: z.string(),
    data: lenient(z.object({ message: lenient(z.string()), statusCode: lenient(z.number()) })),
  }),
);

const dated = z.object({ at: z.number() });
/** An `id` is never given to two things, and one thing may be reported many times. */
const said = dated.extend({ id: z.string(), session: z.string() });

/** What happened in a conversation. Bellows' record of it has one of these on each line. */
export const happening = z.discriminatedUnion('type', [
  said.extend({ type: z.literal('prompt'), text: z.string(), follows: z.string() }),
  said.extend({ type: z.literal('text'), text: z.string() }),
  said.extend({
    type: z.literal('call'),
    call: z.string(),
    tool: z.string(),
    input: z.record(z.string(), z.unknown()).catch({}),
  }),
  said.extend({ type: z.literal('result'), call: z.string(), failed: z.boolean(), text: z.string().catch('') }),
  said.extend({
    type: z.literal('step'),
    message: reply,
    limit: lenient(z.object({ context: count, input: lenient(count), output: count })),
    compaction: lenient(z.object({ auto: lenient(z.boolean()), reserved: lenient(count) })),
  }),
  said.extend({ type: z.literal('ended'), error, refused: lenient(z.boolean()), text: z.string() }),
  said.extend({ type: z.literal('compacting'), automatic: z.boolean(), follows: z.string() }),
  said.extend({
    type: z.literal('compacted'),
    error,
    text: z.string(),
    automatic: z.boolean(),
    before: count.nullable(),
  }),
]);

/** What resources/hooks/opencode-plugin.mjs reports. */
export const report = z.discriminatedUnion('type', [
  happening,
  dated.extend({ type: z.literal('shown'), session: z.string().nullable() }),
  dated.extend({ type: z.literal('request'), message: reply }),
  dated.extend({
    type: z.literal('state'),
    working: z.boolean(),
    /** Subagents, and conversations that the user has left running. */
    others: count,
    permission: z
      .object({ permission: z.string().catch('a tool'), patterns: z.array(z.string()).catch([]) })
      .optional(),
    question: z.object({ questions: z.array(z.object({ question: z.string() })).catch([]) }).optional(),
  }),
]);

export type Happening = z.infer<typeof happening>;
export type Report<Type = string> = z.infer<typeof report> & { readonly type: Type };

export function causeOf({ automatic }: Report<'compacting' | 'compacted'>): 'automatic' | 'command' {
  return automatic ? 'automatic' : 'command';
}

export function outcomeOf({ error, refused, text }: Pick<Report<'ended'>, 'error' | 'refused' | 'text'>): TurnOutcome {
  if (!error) return refused ? { kind: 'interrupted' } : { kind: 'finished', reply: text || null };
  if (error.name === 'MessageAbortedError') return { kind: 'interrupted' };
  const reason = error.data?.message ?? error.name;
  return error.data?.statusCode === 429 ? { kind: 'limited', reason, resetsAt: null } : { kind: 'failed', reason };
}
