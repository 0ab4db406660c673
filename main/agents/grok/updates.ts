import { z } from 'zod';
import type { TurnOutcome } from '../../../app/agent/signals';
import type { PlanChange } from '../../../app/conversation/entry';
import { cutShort, type EntryReader, type Fragment, oneFile } from '../../conversation/reader';
import { lenient } from '../shared/records/lenient';
import { statusOf, toolCall } from '../shared/records/tool-call';

const text = z.object({ text: z.string() });

const update = z.discriminatedUnion('sessionUpdate', [
  z.object({ sessionUpdate: z.enum(['user_message_chunk', 'agent_message_chunk']), content: text }),
  z.object({
    sessionUpdate: z.literal('tool_call'),
    toolCallId: z.string(),
    title: z.string(),
    rawInput: z.record(z.string(), z.unknown()).catch({}),
    _meta: z
      .object({ 'x.ai/tool': z.object({ read_only: z.boolean() }) })
      .nullable()
      .catch(null),
  }),
  z.object({
    sessionUpdate: z.literal('tool_call_update'),
    toolCallId: z.string(),
    status: z.enum(['completed', 'failed']),
    content: z.array(z.object({ content: text }).nullable().catch(null)).catch([]),
  }),
  z.object({ sessionUpdate: z.literal('turn_completed'), stop_reason: z.string(), agent_result: z.string().nullish() }),
  z.object({ sessionUpdate: z.literal('auto_compact_started') }),
  z.object({ sessionUpdate: z.literal('auto_compact_failed'), error: z.string().nullish() }),
  z.object({
    sessionUpdate: z.literal('auto_compact_completed'),
    tokens_before: z.number().nullable().catch(null),
    tokens_after: z.number().nullable().catch(null),
    elapsed_ms: z.number().nullish(),
  }),
]);
type Update<Kind = string> = z.infer<typeof update> & { readonly sessionUpdate: Kind };

/** A line of a conversation's transcript. */
export const updateLine = z.object({
  params: z.object({
    update,
    _meta: z.object({
      agentTimestampMs: z.number(),
      turnStartMs: z.number().optional(),
      totalTokens: z.number().optional(),
    }),
  }),
});

export const UPDATE_MARKERS = ['_message_chunk"', '"tool_call', '"turn_completed"', '"auto_compact_'];

export function outcomeOf({ stop_reason, agent_result }: Update<'turn_completed'>, reply: string): TurnOutcome {
  if (stop_reason === 'cancelled') return { kind: 'interrupted' };
  if (stop_reason === 'rate_limit') return { kind: 'limited', reason: agent_result ?? 'Rate limited.', resetsAt: null };
  if (stop_reason === 'error') return { kind: 'failed', reason: agent_result ?? 'The request failed.' };
  return { kind: 'finished', reply: reply || null };
}

/** The compact command leaves the same record as the CLI's own compaction, but for its duration. */
export function compactionOf({ tokens_before, tokens_after, elapsed_ms }: Update<'auto_compact_completed'>) {
  const cause = typeof elapsed_ms === 'number' ? 'automatic' : 'command';
  return { before: tokens_before, after: tokens_after, cause } as const;
}

/** Grok's to-do tool changes items by id, unless it is told to replace the list. */
const todoWrite: z.ZodType<PlanChange> = z
  .object({
    merge: z.boolean().catch(true),
    todos: z.array(
      z.object({ id: z.string(), content: lenient(z.string()), status: lenient(z.string().transform(statusOf)) }),
    ),
  })
  .transform(({ merge, todos }) => {
    const items = todos.map(({ id, content, status }): PlanChange => ({ kind: 'item', id, text: content, status }));
    return { kind: 'several', changes: merge ? items : [{ kind: 'list', steps: [] }, ...items] };
  });

function fragmentsOf(update: Update): Fragment[] {
  switch (update.sessionUpdate) {
    case 'user_message_chunk':
      return [{ kind: 'user', text: update.content.text.trim() }];
    case 'agent_message_chunk':
      return [{ kind: 'assistant', text: update.content.text }];
    case 'tool_call': {
      const { toolCallId: id, title: name, rawInput, _meta } = update;
      const changed = _meta?.['x.ai/tool'].read_only === false ? [rawInput.file_path] : [];
      return [toolCall(id, name, rawInput, changed, todoWrite.safeParse(rawInput).data)];
    }
    case 'tool_call_update': {
      const output = update.content.flatMap((part) => part?.content.text ?? []).join('\n');
      return [{ kind: 'tool-result', id: update.toolCallId, text: output, failed: update.status === 'failed' }];
    }
    case 'turn_completed':
      return cutShort(outcomeOf(update, ''));
    case 'auto_compact_completed':
      return [{ kind: 'compaction', ...compactionOf(update), summary: null }];
    default:
      return [];
  }
}

export const entries: EntryReader = {
  markers: UPDATE_MARKERS,
  outlineMarkers: ['"auto_compact_completed"'],
  read(record) {
    const line = updateLine.safeParse(record).data?.params;
    return line ? { at: line._meta.agentTimestampMs, fragments: fragmentsOf(line.update) } : null;
  },
  files: oneFile,
};
