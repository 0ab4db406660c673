import type { Observation } from '../adapter';
import { askOf } from '../gemini/parts';
import type { Hook } from './hooks';

/** Whether Qwen is at work: from its title, or from hooks, which miss an approval, where the title does not say. */
export class Activity {
  readonly #emit: Observation['emit'];
  readonly #titled: boolean;
  #blocked = false;
  #ask: string | undefined;

  constructor(emit: Observation['emit'], titled: boolean) {
    this.#emit = emit;
    this.#titled = titled;
  }

  title(text: string, at: number): void {
    if (!this.#titled || text === '') return;
    this.#report(text.startsWith('✳') ? 'blocked' : text.startsWith('◐') ? 'working' : 'idle', at);
  }

  hook(hook: Hook, at: number): void {
    const { hook_event_name: event, notification_type: notice, source } = hook;
    if (event === 'PermissionRequest') {
      // Another hook may answer it, so this is not yet a dialog.
      this.#ask = askOf({ id: '', name: hook.tool_name ?? 'a tool', args: hook.tool_input ?? {} });
      if (this.#blocked) this.#report('blocked', at);
    }
    if (this.#titled) return;
    if (event === 'UserPromptSubmit' || event === 'PreCompact') this.#report('working', at);
    else if (notice === 'permission_prompt') this.#report('blocked', at);
    else if (notice === 'idle_prompt' || (event === 'SessionStart' && source !== 'compact')) this.#report('idle', at);
  }

  #report(activity: 'idle' | 'working' | 'blocked', at: number): void {
    if (this.#blocked && activity !== 'blocked') this.#ask = undefined;
    this.#blocked = activity === 'blocked';
    this.#emit({ type: 'activity', activity, ask: this.#ask, at });
  }
}
