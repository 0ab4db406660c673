import { z } from 'zod';
import { contextOf, type ModelRequest, type TurnOutcome } from '../../../app/agent/signals';
import { HOUR, MINUTE, SECOND } from '../../../app/quantities';
import { lenient } from '../shared/records/lenient';

export type Usage = Omit<ModelRequest, 'id' | 'model'>;
export type TaskKind = 'subagent' | 'shell';

/** What one line of a transcript says. `sidechain` marks a subagent's line. */
export type Line = { readonly at: number; readonly sidechain: boolean } & (
  | { readonly kind: 'prompt'; readonly text: string }
  | { readonly kind: 'request-sent'; readonly ref: string }
  | {
      readonly kind: 'reply';
      readonly request: ModelRequest;
      /** Names the `request-sent` line that it answers. */
      readonly ref: string | undefined;
      readonly text: string;
      readonly cacheLifetime: number | undefined;
    }
  | { readonly kind: 'turn-over' }
  | { readonly kind: 'turn-cut'; readonly outcome: TurnOutcome }
  | { readonly kind: 'task-started'; readonly id: string; readonly task: TaskKind }
  | { readonly kind: 'task-ended'; readonly id: string }
  | {
      readonly kind: 'compacted';
      readonly before: number | null;
      readonly after: number | null;
      readonly cause: 'command' | 'automatic';
    }
  | { readonly kind: 'compaction-failed'; readonly reason: string | null }
  /** A request of the CLI's own, such as a compaction's, in two lines. */
  | { readonly kind: 'call-sent'; readonly model: string }
  | { readonly kind: 'call-answered'; readonly id: string; readonly usage: Usage }
);

/** Most of a transcript's bytes are in lines with none of these, which need no parsing. */
export const MARKERS = {
  sizes: ['"usage"', '"compact_boundary"', '"api-request"'],
  turns: ['"user"', '"turn_duration"', '"local_command"', '"queue-operation"'],
  spend: ['"usage"', '"model_call"'],
} as const;

const count = z.int().nonnegative();
const text = lenient(z.string());
const usageSchema = z
  .object({
    input_tokens: count,
    output_tokens: count,
    cache_creation_input_tokens: count.catch(0),
    cache_read_input_tokens: count.catch(0),
    cache_creation: lenient(z.object({ ephemeral_1h_input_tokens: count })),
  })
  .transform(
    (usage): Usage => ({
      input: usage.input_tokens,
      cacheWrite: usage.cache_creation_input_tokens,
      cacheRead: usage.cache_read_input_tokens,
      output: usage.output_tokens,
      cacheWriteHour: usage.cache_creation?.ephemeral_1h_input_tokens ?? 0,
    }),
  );
const contentSchema = z.union([
  z.string(),
  z.array(z.object({ text })).transform((blocks) => blocks.flatMap((block) => block.text ?? []).join('\n')),
]);

const common = z.object({
  timestamp: z.string().transform(Date.parse).pipe(z.number()),
  isSidechain: z.boolean().catch(false),
});
const assistant = common.extend({
  type: z.literal('assistant'),
  message: z.object({ id: z.string(), model: z.string(), content: contentSchema.catch(''), usage: usageSchema }),
  requestRef: text,
  promptCacheRequested: text,
  isApiErrorMessage: lenient(z.boolean()),
  error: text,
  quotaLimits: lenient(z.object({ resetsAt: z.number() })),
});
const user = common.extend({
  type: z.literal('user'),
  message: z.object({ content: contentSchema }),
  isMeta: lenient(z.boolean()),
  isCompactSummary: lenient(z.boolean()),
  toolUseResult: lenient(
    z.object({ isAsync: lenient(z.boolean()), agentId: text, backgroundTaskId: text, task_id: text, task_type: text }),
  ),
});
const system = common.extend({
  type: z.literal('system'),
  subtype: z.string(),
  content: z.string().catch(''),
  commandRun: lenient(z.object({ command: z.string() })),
  compactMetadata: lenient(z.object({ trigger: text, preTokens: lenient(count), postTokens: lenient(count) })),
});
const lineSchema = z.discriminatedUnion('type', [
  assistant,
  user,
  system,
  common.extend({ type: z.literal('api-request'), id: z.string() }),
  common.extend({ type: z.literal('queue-operation'), content: z.string() }),
  common.extend({
    type: z.literal('attachment'),
    attachment: z.object({
      type: z.literal('model_call'),
      sent: lenient(z.object({ model: z.string() })),
      came: lenient(z.object({ requestId: z.string(), usage: usageSchema })),
    }),
  }),
]);

type Undated<Member> = Member extends Line ? Omit<Member, 'at' | 'sidechain'> : never;
type Meaning = Undated<Line> | null;

/** Null for a line that says nothing of use, or that is not understood. */
export function parseLine(record: unknown): Line | null {
  const { data } = lineSchema.safeParse(record);
  const meaning = data && meaningOf(data);
  return meaning ? { ...meaning, at: data.timestamp, sidechain: data.isSidechain } : null;
}

export function cacheLifetimeOf(ttl: string | undefined): number | undefined {
  return ttl === '1h' ? HOUR : ttl === '5m' ? 5 * MINUTE : undefined;
}

/** How an API error ends a turn. `resetsAt` is in seconds, as the CLI gives it. */
export function errorOutcome(error: string | undefined, message: string | undefined, resetsAt?: number): TurnOutcome {
  const reason = message || 'The request to the model failed.';
  if (error !== 'rate_limit') return { kind: 'failed', reason };
  return { kind: 'limited', reason, resetsAt: resetsAt === undefined ? null : resetsAt * SECOND };
}

function meaningOf(line: z.infer<typeof lineSchema>): Meaning {
  switch (line.type) {
    case 'assistant':
      return ofAssistant(line);
    case 'user':
      return ofUser(line);
    case 'system':
      return ofSystem(line);
    case 'api-request':
      return { kind: 'request-sent', ref: line.id };
    case 'queue-operation': {
      const id = /^<task-notification>\s*<task-id>([^<]+)</.exec(line.content)?.[1];
      return id && line.content.includes('<status>') ? { kind: 'task-ended', id } : null;
    }
    case 'attachment': {
      const { sent, came } = line.attachment;
      if (came) return { kind: 'call-answered', id: came.requestId, usage: came.usage };
      return sent ? { kind: 'call-sent', model: sent.model } : null;
    }
  }
}

function ofAssistant(line: z.infer<typeof assistant>): Meaning {
  const { id, model, content, usage } = line.message;
  if (line.isApiErrorMessage) {
    return { kind: 'turn-cut', outcome: errorOutcome(line.error, content, line.quotaLimits?.resetsAt) };
  }
  if (model === '<synthetic>' || contextOf(usage) === 0) return null;
  // What was written says more than what was asked for, since a gateway may ignore the request.
  const written = usage.cacheWriteHour === usage.cacheWrite ? '1h' : '5m';
  const ttl = usage.cacheWrite > 0 ? written : usage.cacheRead > 0 ? line.promptCacheRequested : undefined;
  const request = { id, model, ...usage };
  return { kind: 'reply', request, ref: line.requestRef, text: content, cacheLifetime: cacheLifetimeOf(ttl) };
}

function ofUser({
  message: { content },
  toolUseResult: result,
  isMeta,
  isCompactSummary,
}: z.infer<typeof user>): Meaning {
  if (result?.isAsync && result.agentId) return { kind: 'task-started', id: result.agentId, task: 'subagent' };
  if (result?.backgroundTaskId) return { kind: 'task-started', id: result.backgroundTaskId, task: 'shell' };
  // The answer of the tool that stops a task.
  if (result?.task_id && result.task_type) return { kind: 'task-ended', id: result.task_id };
  if (content.startsWith('[Request interrupted by user')) return { kind: 'turn-cut', outcome: { kind: 'interrupted' } };
  const local = /^<(command-name|local-command-\w+|bash-\w+)>/.test(content);
  return content === '' || local || isMeta || isCompactSummary ? null : { kind: 'prompt', text: content };
}

function ofSystem({ subtype, content, commandRun, compactMetadata }: z.infer<typeof system>): Meaning {
  if (subtype === 'turn_duration') return { kind: 'turn-over' };
  if (subtype === 'compact_boundary') {
    const { trigger, preTokens = null, postTokens = null } = compactMetadata ?? {};
    const cause = trigger === 'manual' ? 'command' : 'automatic';
    return { kind: 'compacted', before: preTokens, after: postTokens, cause };
  }
  if (subtype !== 'local_command' || commandRun?.command !== 'compact') return null;
  if (/Not enough messages|No messages to compact/.test(content)) return { kind: 'compaction-failed', reason: null };
  const reason = /^<local-command-stderr>(?:Error during compaction: )?(.*)<\/local-command-stderr>/s.exec(
    content,
  )?.[1];
  return reason ? { kind: 'compaction-failed', reason } : null;
}
