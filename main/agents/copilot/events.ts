import { z } from 'zod';
import type { Signal, TurnOutcome } from '../../../app/agent/signals';
import { lenient } from '../shared/records/lenient';

const count = z.number().nonnegative();
const text = lenient(z.string());
const usage = z.object({
  model: z.string().catch('unknown'),
  inputTokens: count,
  outputTokens: count,
  cacheReadTokens: count.catch(0),
  cacheWriteTokens: count.catch(0),
  maxPromptTokens: lenient(z.number().positive()),
  interactionType: text,
});

const event = <Type extends string, Data extends z.ZodRawShape>(type: Type, data: Data) =>
  z.object({
    type: z.literal(type),
    id: z.string(),
    timestamp: z.iso.datetime().transform(Date.parse),
    /** Set on a subagent's. */
    agentId: text,
    data: z.object(data),
  });

/** A line of a conversation's transcript. */
export const eventLine = z.discriminatedUnion('type', [
  event('user.message', { content: z.string(), source: text, isAutopilotContinuation: lenient(z.boolean()) }),
  event('assistant.message', { content: z.string(), toolRequests: z.array(z.unknown()).catch([]) }),
  event('tool.execution_start', {
    toolCallId: z.string(),
    toolName: z.string(),
    arguments: z.union([z.string(), z.record(z.string(), z.unknown())]).catch({}),
  }),
  event('tool.execution_complete', {
    toolCallId: z.string(),
    success: z.boolean(),
    result: lenient(z.object({ content: z.string() })),
    error: lenient(z.object({ message: z.string() })),
  }),
  event('permission.completed', { result: z.object({ interrupt: z.literal(true) }) }),
  event('abort', {}),
  event('session.error', { errorType: text, message: z.string() }),
  event('session.task_complete', { summary: text }),
  event('session.model_change', { newModel: z.string() }),
  event('session.usage_record', { usage }),
  event('session.compaction_start', { trigger: text }),
  event('session.compaction_complete', {
    success: z.boolean(),
    trigger: text,
    outcome: text,
    error: text,
    summaryContent: text,
    preCompactionTokens: lenient(count),
    postCompactionTokens: lenient(count),
    compactionTokensUsed: lenient(usage),
  }),
]);
export type Event<Type = string> = z.infer<typeof eventLine> & { readonly type: Type };

const marker = (type: string): string => `"type":"${type}"`;
export const EVENT_MARKERS = eventLine.options.map(({ shape }) => marker(shape.type.value));
export const COMPACTION_MARKER = marker('session.compaction_complete');
export const SPEND_MARKERS = [marker('session.usage_record'), COMPACTION_MARKER];

/** A skill, another agent and autopilot also write in the user's place. */
export function isUsersOwn({ data }: Event<'user.message'>): boolean {
  return (data.source ?? 'user') === 'user' && !data.isAutopilotContinuation;
}

/** How the turn ended, if this event ends it. Copilot's own `turn_end` follows every request. */
export function outcomeOf(event: Event): TurnOutcome | null {
  switch (event.type) {
    case 'assistant.message':
      return event.data.toolRequests.length > 0 ? null : { kind: 'finished', reply: event.data.content || null };
    case 'session.task_complete':
      return { kind: 'finished', reply: event.data.summary ?? null };
    case 'abort':
    case 'permission.completed':
      return { kind: 'interrupted' };
    case 'session.error': {
      const { errorType, message: reason } = event.data;
      const limited = errorType === 'rate_limit' || errorType === 'quota';
      return limited ? { kind: 'limited', reason, resetsAt: null } : { kind: 'failed', reason };
    }
    default:
      return null;
  }
}

const causeOf = (trigger: string | undefined) => (trigger === 'manual' ? 'command' : 'automatic');

export function compactionOf({ data }: Event<'session.compaction_complete'>) {
  const { preCompactionTokens: before = null, postCompactionTokens: after = null, trigger } = data;
  return { before, after, cause: causeOf(trigger) } as const;
}

/** What an event cost, whoever made the request. */
export function spendOf(event: Event): Signal[] {
  const used =
    event.type === 'session.usage_record'
      ? event.data.usage
      : event.type === 'session.compaction_complete' && event.data.compactionTokensUsed;
  if (!used) return [];
  const { model, inputTokens, outputTokens: output, cacheReadTokens: cacheRead, cacheWriteTokens: cacheWrite } = used;
  const input = Math.max(0, inputTokens - cacheRead - cacheWrite);
  const request = { id: event.id, model, input, cacheWrite, cacheRead, output };
  return [{ type: 'request', request, at: event.timestamp }];
}

/** What an event says about the main thread. */
export function newsOf(event: Event): Signal[] {
  if (event.agentId) return [];
  const at = event.timestamp;
  switch (event.type) {
    case 'user.message':
      return [{ type: 'prompt', text: event.data.content, at }];
    case 'session.model_change':
      return [{ type: 'model', name: event.data.newModel, window: null, ceiling: null, at }];
    case 'session.usage_record': {
      const { model, inputTokens, outputTokens, maxPromptTokens = null, interactionType } = event.data.usage;
      if (interactionType !== 'conversation-agent') return [];
      return [
        { type: 'model', name: model, window: maxPromptTokens, ceiling: null, at },
        { type: 'context', tokens: inputTokens + outputTokens, estimated: false, at },
      ];
    }
    case 'session.compaction_start':
      return [{ type: 'compaction-started', cause: causeOf(event.data.trigger), at }];
    case 'session.compaction_complete': {
      const { success, outcome = 'failed', error = 'Copilot gave no reason' } = event.data;
      if (success) return [{ type: 'compacted', ...compactionOf(event), at }];
      return [{ type: 'compaction-failed', reason: outcome === 'failed' ? error : null, at }];
    }
    default: {
      const outcome = outcomeOf(event);
      return outcome ? [{ type: 'turn-ended', outcome, at }] : [];
    }
  }
}
