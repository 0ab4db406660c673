import type { TurnOutcome } from '../../../app/agent/signals';
import type { Observation } from '../adapter';
import { askOfHook } from './asks';
import type { Hook } from './payloads';
import type { Trackers } from './transcript';
import { errorOutcome, type TaskKind } from './transcript-lines';

/** The kinds of background task that the agent is waiting for. Any other, such as a monitor, may run for ever. */
const AWAITED_TASKS = ['subagent', 'workflow'];

export interface HookContext extends Trackers {
  readonly emit: Observation['emit'];
  /** Whether any of the transcript has been written. */
  readonly transcribed: boolean;
  /** When the prompt hook last ran. */
  readonly promptedAt: number | undefined;
}

/** Passes on what one hook says. */
export function takeHook(context: HookContext, hook: Hook, at: number): void {
  // A subagent's permission dialog blocks the pane too. Nothing else that it does is the main thread's.
  if (hook.hook_event_name === 'PermissionRequest') context.activity.hint('blocked', at, askOfHook(hook));
  else if (hook.agent_id === undefined) takeFromMainThread(context, hook, at);
  else if (hook.hook_event_name === 'StopFailure' && hook.last_assistant_message) {
    context.compactions.requestFailed(hook.last_assistant_message);
  }
}

function takeFromMainThread(context: HookContext, hook: Hook, at: number): void {
  const { emit, activity, background, compactions, transcribed, promptedAt = at } = context;
  const endTurn = (outcome: TurnOutcome, dated = at): void => {
    emit({ type: 'turn-ended', outcome, at: dated });
    activity.hint('idle', at);
  };

  switch (hook.hook_event_name) {
    case 'UserPromptSubmit':
      emit({ type: 'prompt', text: hook.prompt ?? '', unstored: true, at });
      activity.hint('working', at);
      break;
    case 'Stop':
      if (hook.background_tasks) background.listed(runningTasks(hook.background_tasks), at);
      endTurn({ kind: 'finished', reply: hook.last_assistant_message ?? null });
      break;
    case 'StopFailure':
      // Only the transcript says when a limit resets. Dated with the prompt, this gives way to the line there.
      endTurn(errorOutcome(hook.error, hook.last_assistant_message), hook.error === 'rate_limit' ? promptedAt : at);
      break;
    case 'Interrupt':
      endTurn({ kind: 'interrupted' });
      break;
    case 'PreCompact':
      compactions.started(hook.trigger === 'manual' ? 'command' : 'automatic', at);
      break;
    case 'SessionStart':
      if (hook.source !== 'compact') break;
      compactions.succeeded(at);
      if (!transcribed) emit({ type: 'compacted', before: null, after: null, at });
  }
}

function runningTasks(tasks: NonNullable<Hook['background_tasks']>): Map<string, TaskKind> {
  const running = tasks.filter(({ status = 'running' }) => status === 'running' || status === 'pending');
  return new Map(running.map(({ id, type }) => [id, AWAITED_TASKS.includes(type) ? 'subagent' : 'shell']));
}
