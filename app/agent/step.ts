import type { Trigger } from '../protocol/views';
import type { AgentEvent } from './events';
import type { CarryOverRequest } from './facts';

export type Action =
  /** Nothing to do but to note that this has happened. */
  | { readonly type: 'record'; readonly event: AgentEvent }
  | { readonly type: 'deliver'; readonly id: string }
  | { readonly type: 'compact'; readonly trigger: Trigger; readonly instructions: string }
  | { readonly type: 'carry-over'; readonly request: CarryOverRequest }
  /** End a turn that is held at a cap. */
  | { readonly type: 'interrupt' }
  /** Restart with resume, to give the CLI limits that it reads only at start. */
  | { readonly type: 'relaunch' };

/** What one part of the rules wants: something done now, to be asked again at a time, or neither. */
export interface Step {
  readonly action?: Action;
  readonly wakeAt?: number;
}

export function record(event: AgentEvent): Step {
  return { action: { type: 'record', event } };
}

/** Records `event`, dated now, once `time` has come. */
export function recordAt(time: number | null, event: AgentEvent): Step {
  if (time === null) return {};
  return event.at >= time ? record(event) : { wakeAt: time };
}
