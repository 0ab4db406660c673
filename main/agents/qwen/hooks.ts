import { z } from 'zod';
import type { TurnOutcome } from '../../../app/agent/signals';
import { oneLine } from '../../../app/conversation/excerpt';
import type { Brakes, Checkpoint } from '../adapter';
import { withoutGuard } from '../gemini/keep-as-text';
import { addedContext } from '../shared/launch/added-context';
import { lenient } from '../shared/records/lenient';

export const HOOK_EVENTS = [
  'SessionStart',
  'UserPromptSubmit',
  'PreToolUse',
  'PermissionRequest',
  'Notification',
  'PreCompact',
  'Stop',
  'StopFailure',
  'SubagentStop',
] as const;

export const CHECKPOINTS: Partial<Record<(typeof HOOK_EVENTS)[number], Checkpoint>> = {
  UserPromptSubmit: 'prompt',
  PreToolUse: 'step',
};

const text = lenient(z.string());

export const hookPayload = z.object({
  hook_event_name: z.enum(HOOK_EVENTS),
  session_id: z.string(),
  transcript_path: text,
  source: text,
  model: text,
  prompt: text,
  trigger: text,
  notification_type: text,
  tool_name: text,
  tool_input: lenient(z.record(z.string(), z.unknown())),
  error: text,
  error_details: text,
  agent_id: text,
  background_tasks: lenient(z.array(z.object({ id: z.string(), status: z.string() }))),
});
export type Hook = z.infer<typeof hookPayload>;

export function failureOf({ error, error_details }: Hook): TurnOutcome {
  const reason = oneLine(error_details ?? error ?? 'The request failed.');
  return error === 'rate_limit' ? { kind: 'limited', reason, resetsAt: null } : { kind: 'failed', reason };
}

/**
 * The prompt hook runs again, with no prompt, before the results of tools go to the model, and only there can a turn be
 * ended. Qwen then drops those results and has the model try again, so the step before it keeps the tools from running.
 */
export const brakes: Brakes = {
  addContext: addedContext,
  stop: (checkpoint, reason) => JSON.stringify({ decision: checkpoint === 'step' ? 'deny' : 'block', reason }),
  async read(_machine, _checkpoint, payload) {
    const prompt = withoutGuard(hookPayload.safeParse(payload).data?.prompt ?? '');
    return prompt ? { kind: 'prompt', text: prompt, kept: false } : { kind: 'step' };
  },
};
