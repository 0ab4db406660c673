import { z } from 'zod';
import type { TurnOutcome } from '../../../app/agent/signals';
import { lenient } from '../shared/records/lenient';

const LIMITED = /^429\b|rate.?limit|usage limit/i;

const count = z.number().nonnegative();
const block = z.discriminatedUnion('type', [
  z.object({ type: z.literal('text'), text: z.string() }),
  z.object({
    type: z.literal('toolCall'),
    id: z.string(),
    name: z.string(),
    arguments: z.record(z.string(), z.unknown()).catch({}),
  }),
]);

/** A message's blocks. Thinking and images are left out. */
export const content = z.union([
  z.string().transform((text) => [{ type: 'text' as const, text }]),
  z.array(lenient(block)).transform((blocks) => blocks.flatMap((each) => each ?? [])),
]);

export const reply = z.object({
  role: z.literal('assistant'),
  content,
  model: z.string(),
  responseId: lenient(z.string()),
  usage: z.object({ input: count, output: count, cacheRead: count, cacheWrite: count, totalTokens: count }),
  stopReason: z.string(),
  errorMessage: lenient(z.string()),
  /** When its request was sent. */
  timestamp: z.number(),
});
export type Reply = z.infer<typeof reply>;

export function textOf(blocks: z.infer<typeof content>): string {
  return blocks.flatMap((each) => (each.type === 'text' ? each.text : [])).join('\n');
}

export function outcomeOf({ stopReason, errorMessage: reason = 'The request failed.', content }: Reply): TurnOutcome {
  if (stopReason === 'aborted') return { kind: 'interrupted' };
  if (stopReason !== 'error') return { kind: 'finished', reply: textOf(content) || null };
  return LIMITED.test(reason) ? { kind: 'limited', reason, resetsAt: null } : { kind: 'failed', reason };
}
