import { z } from 'zod';
import type { ModelRequest } from '../../../app/agent/signals';
import { SECOND } from '../../../app/quantities';
import { parseJson } from '../../machines/json-lines';
import { planOf } from './plan';

const count = z.int().nonnegative();
const text = z.string();

const usage = z.object({
  input_tokens: count,
  cached_input_tokens: count.default(0),
  cache_write_input_tokens: count.default(0),
  output_tokens: count,
  total_tokens: count,
});

const limit = z
  .object({ used_percent: z.number(), window_minutes: z.number().nullish(), resets_at: z.number().nullish() })
  .nullish();

function entry<const Kind extends string, Payload extends z.ZodType, Fields extends object>(
  kind: Kind,
  payload: Payload,
  read: (payload: z.output<Payload>) => Fields,
): z.ZodType<{ readonly kind: Kind } & Readonly<Fields>> {
  return payload.transform((value) => ({ kind, ...read(value) }));
}

const questions = z.object({ questions: z.array(z.object({ question: text })) });

/** The model said or called something. */
const output = entry('output', z.object({ name: text.optional(), arguments: z.unknown().optional() }), (call) => ({
  question:
    call.name === 'request_user_input'
      ? questions.safeParse(parseJson(String(call.arguments))).data?.questions[0]?.question
      : undefined,
}));

/** What each record means to us, by its innermost `type`. Old versions write the lower-case kinds of message. */
const entries = {
  task_started: entry(
    'turn-started',
    z.object({ turn_attribution: z.unknown().optional(), model_context_window: count.nullish() }),
    (turn) => ({ attributed: Boolean(turn.turn_attribution), window: turn.model_context_window ?? null }),
  ),
  task_complete: entry(
    'turn-completed',
    z.object({
      last_agent_message: text.nullish(),
      error: z.object({ message: text, codex_error_info: z.unknown().optional() }).nullish(),
    }),
    ({ last_agent_message, error }) => ({
      reply: last_agent_message ?? null,
      error: error ? readable(error.message) : null,
      limited: error?.codex_error_info === 'usage_limit_exceeded',
    }),
  ),
  turn_aborted: entry('turn-aborted', z.object({}), () => ({})),
  turn_context: entry('model', z.object({ model: text }), ({ model }) => ({ name: model })),
  UserMessage: entry('prompt', z.object({ content: z.array(z.object({ text: text.optional() })) }), ({ content }) => ({
    text: content.map((part) => part.text ?? '').join(''),
  })),
  user_message: entry('prompt', z.object({ message: text }), ({ message }) => ({ text: message })),
  AgentMessage: output,
  agent_message: output,
  custom_tool_call: output,
  function_call: output,
  token_usage_record: entry(
    'usage',
    z.object({ thread_id: text, response_id: text, model: text.default('unknown'), usage }),
    (record) => ({
      thread: record.thread_id,
      total: record.usage.total_tokens,
      request: { id: record.response_id, model: record.model, ...partsOf(record.usage) },
    }),
  ),
  token_count: entry(
    'count',
    z.object({
      info: z.object({ last_token_usage: usage, model_context_window: count.nullish() }).nullish(),
      rate_limits: z.object({ limit_id: text.nullish(), primary: limit, secondary: limit }).nullish().catch(null),
    }),
    ({ info, rate_limits }) => ({
      total: info?.last_token_usage.total_tokens ?? null,
      /** False for the estimate after a compaction, and for the figure that Codex makes up after an overflow. */
      measured: (info?.last_token_usage.input_tokens ?? 0) > 0,
      window: info?.model_context_window ?? null,
      resetsAt: resetOf([rate_limits?.primary, rate_limits?.secondary]),
      plan: planOf(
        rate_limits?.limit_id,
        [rate_limits?.primary, rate_limits?.secondary].map(
          (window) =>
            window && {
              usedPercent: window.used_percent,
              windowDurationMins: window.window_minutes,
              resetsAt: window.resets_at,
            },
        ),
      ),
    }),
  ),
  compacted: entry('compacted', z.object({}), () => ({})),
  SubAgentActivity: entry('subagent', z.object({ agent_thread_id: text, kind: text }), (activity) => ({
    thread: activity.agent_thread_id,
    change: activity.kind,
  })),
};

type EntryType = keyof typeof entries;
export type RolloutRecord = z.output<(typeof entries)[EntryType]> & {
  readonly at: number;
  /** Its place in the thread, which runs on from the rollout that a fork or a rewind builds on. */
  readonly ordinal: number;
};

/** Each line that `parseRecord` understands contains one of these. */
export const RECORD_MARKERS = Object.keys(entries).map((type) => `"${type}"`);

export const envelope = z.object({
  timestamp: text.transform(Date.parse).pipe(z.number()),
  type: text,
  payload: z.looseObject({ type: text.optional(), item: z.looseObject({ type: text }).optional() }),
});
const line = envelope.extend({ ordinal: count.default(0) });

/** What a line holds, less its wrappers, and the innermost `type`. */
export function innermost({ type, payload }: z.output<typeof envelope>): { type: string; body: unknown } {
  const body = payload.type === 'item_completed' ? payload.item : payload;
  return { type: body?.type ?? type, body };
}

/** Null for a line of another kind or shape. */
export function parseRecord(json: unknown): RolloutRecord | null {
  const { data } = line.safeParse(json);
  if (!data) return null;
  const { type, body } = innermost(data);
  // As a response item, this is a message from another agent.
  if (type === 'agent_message' && data.type !== 'event_msg') return null;
  const found = Object.hasOwn(entries, type) ? entries[type as EntryType].safeParse(body).data : undefined;
  return found ? { ...found, at: data.timestamp, ordinal: data.ordinal } : null;
}

const apiError = z.object({ error: z.object({ message: text }) });

/** Codex quotes the whole body of an error that it does not know. */
function readable(message: string): string {
  return message.replace(/\{.*\}/s, (body) => apiError.safeParse(parseJson(body)).data?.error.message ?? body);
}

/** OpenAI counts cache reads and writes as part of the input. */
function partsOf(tokens: z.output<typeof usage>): Omit<ModelRequest, 'id' | 'model'> {
  const { cached_input_tokens: cacheRead, cache_write_input_tokens: cacheWrite, output_tokens: output } = tokens;
  return { input: Math.max(0, tokens.input_tokens - cacheRead - cacheWrite), cacheWrite, cacheRead, output };
}

/** When the last of the windows that are used up resets. */
function resetOf(windows: readonly z.output<typeof limit>[]): number | null {
  const resets = windows.flatMap((window) => (window?.resets_at && window.used_percent >= 100 ? window.resets_at : []));
  return resets.length === 0 ? null : Math.max(...resets) * SECOND;
}
