import { z } from 'zod';

// The blocks of a message in Anthropic's API, in which form other CLIs keep their messages too.

export const textBlock = z.object({ type: z.literal('text'), text: z.string() });

export const toolUseBlock = z.object({
  type: z.literal('tool_use'),
  id: z.string(),
  name: z.string(),
  input: z.record(z.string(), z.unknown()).catch({}),
});

/** Less its `content`, whose form differs. */
export const toolResultBlock = z.object({
  type: z.literal('tool_result'),
  tool_use_id: z.string(),
  is_error: z.boolean().catch(false),
});
