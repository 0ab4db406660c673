import { z } from 'zod';
import type { TurnOutcome } from '../../../app/agent/signals';
import { oneLine } from '../../../app/conversation/excerpt';
import type { Brakes } from '../adapter';
import { addedContext } from '../added-context';
import { lenient } from '../claude/lenient';
import { withoutGuard } from '../gemini/keep-as-text';

export const HOOK_EVENTS = [
  'SessionStart',
  'UserPromptSubmit',
  'PermissionRequest',
  'Notification',
  'PreCompact',
  'Stop',
  'StopFailure',
  'SubagentStop',
] as const;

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

/** One hook is both checkpoints: it runs again, with no prompt, before the results of tools go to the model. */
export const brakes: Brakes = {
  addContext: addedContext,
  stop: (_checkpoint, reason) => JSON.stringify({ decision: 'block', reason }),
  async read(_machine, _checkpoint, payload) {
    const prompt = withoutGuard(hookPayload.safeParse(payload).data?.prompt ?? '');
    return prompt ? { kind: 'prompt', text: prompt, kept: false } : { kind: 'step' };
  },
};
