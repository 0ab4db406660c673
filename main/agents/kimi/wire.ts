import { z } from 'zod';
import type { TurnOutcome } from '../../../app/agent/signals';
import { lenient } from '../shared/records/lenient';

const count = z.number().nonnegative();
const optionalText = lenient(z.string());
const error = lenient(z.object({ code: optionalText, message: z.string() }));
/** A string, or parts of which only the text is kept. */
const content = z.union([
  z.string(),
  z.array(z.object({ text: optionalText })).transform((parts) => parts.flatMap(({ text }) => text ?? []).join('\n')),
]);

const loopEvent = z.discriminatedUnion('type', [
  z.object({ type: z.literal('step.begin') }),
  z.object({ type: z.literal('content.part'), part: z.object({ type: z.literal('text'), text: z.string() }) }),
  z.object({
    type: z.literal('tool.call'),
    toolCallId: z.string(),
    name: z.string(),
    args: z.record(z.string(), z.unknown()).catch({}),
  }),
  z.object({
    type: z.literal('tool.result'),
    toolCallId: z.string(),
    result: z.object({ output: content.catch(''), isError: z.boolean().catch(false) }),
  }),
]);
export type LoopEvent = z.infer<typeof loopEvent>;

const line = <Type extends string, Fields extends z.ZodRawShape>(type: Type, fields: Fields) =>
  z.object({ type: z.literal(type), time: z.number(), ...fields });
const said = { input: content, origin: z.object({ kind: z.string() }) };

/** A line of one agent's transcript, which Kimi calls its wire. */
export const wireLine = z.discriminatedUnion('type', [
  line('turn.prompt', said),
  line('turn.steer', said),
  line('turn.ended', { reason: z.string(), error }),
  line('context.append_loop_event', { event: loopEvent }),
  line('interaction.request', { kind: z.enum(['approval', 'question']), request: z.object({ action: optionalText }) }),
  line('interaction.resolved', {}),
  line('profile.bind', { modelAlias: z.string() }),
  line('config.update', { modelAlias: z.string() }),
  line('usage.record', {
    model: z.string(),
    /** `turn` for a step of the conversation itself. */
    usageScope: optionalText,
    usage: z.object({ inputOther: count, inputCacheCreation: count, inputCacheRead: count, output: count }),
  }),
  line('full_compaction.begin', { source: z.string() }),
  line('full_compaction.cancel', { error }),
  line('context.apply_compaction', {
    summary: optionalText,
    tokensBefore: lenient(count),
    tokensAfter: lenient(count),
  }),
  line('context.undo', {}),
  line('context.clear', {}),
]);
export type Line<Type = string> = z.infer<typeof wireLine> & { readonly type: Type };

export const marker = (type: Line['type']): string => `"type":"${type}"`;
export const WIRE_MARKERS = wireLine.options.map(({ shape }) => marker(shape.type.value));

export function outcomeOf({ reason, error }: Line<'turn.ended'>, reply: string): TurnOutcome {
  if (reason === 'completed') return { kind: 'finished', reply: reply || null };
  if (reason === 'cancelled') return { kind: 'interrupted' };
  if (error?.code === 'provider.rate_limit') return { kind: 'limited', reason: error.message, resetsAt: null };
  return { kind: 'failed', reason: error?.message ?? `Kimi ended the turn as ${reason}.` };
}
