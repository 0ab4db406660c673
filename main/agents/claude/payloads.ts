import { z } from 'zod';
import { lenient } from '../shared/records/lenient';
import { CONVERSATION_ID } from '../shared/records/paths';

const text = lenient(z.string());
const origin = z.object({ session_id: z.string().regex(CONVERSATION_ID), transcript_path: text });

export const toolInput = lenient(
  z.object({
    command: text,
    file_path: text,
    url: text,
    questions: lenient(z.array(z.object({ question: z.string() }))),
  }),
);

/** What a hook reads on its standard input. Which fields it has depends on the event. */
export const hookSchema = origin.extend({
  hook_event_name: z.string(),
  /** Set inside a subagent, and inside a compaction. */
  agent_id: text,
  source: text,
  prompt: text,
  trigger: text,
  error: text,
  last_assistant_message: text,
  background_tasks: lenient(z.array(z.object({ id: z.string(), type: z.string(), status: text }))),
  tool_name: text,
  tool_input: toolInput,
});
export type Hook = z.infer<typeof hookSchema>;

/** What the status line reads on its standard input. */
export const statusSchema = origin.extend({
  model: lenient(z.object({ id: z.string(), display_name: text })),
  context_window: lenient(
    z.object({
      context_window_size: lenient(z.int().positive()),
      // `total_input_tokens` is not used: older versions count it over the whole conversation.
      current_usage: lenient(
        z.object({
          input_tokens: z.int(),
          cache_creation_input_tokens: z.int(),
          cache_read_input_tokens: z.int(),
        }),
      ),
    }),
  ),
  prompt_cache: lenient(z.object({ ttl: z.string(), expires_at: z.number() })),
  rate_limits: lenient(
    z.record(z.string(), lenient(z.object({ used_percentage: z.number(), resets_at: lenient(z.number()) }))),
  ),
});
export type Status = z.infer<typeof statusSchema>;
