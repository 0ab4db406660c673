import type { Signal } from '../../../app/agent/signals';
import type { Observation } from '../adapter';
import type { ProgramStatus } from '../shared/screen/program-status';
import { askOfReport } from './asks';
import type { Session } from './session-file';

type Value = Extract<Signal, { type: 'activity' }>['activity'];

const OF_SESSION = { idle: 'idle', shell: 'idle', busy: 'working', waiting: 'blocked' } as const;
/** What the session file calls a dialog that the user opened, such as the model picker. */
export const OWN_DIALOG = 'dialog open';

export interface Activity {
  session(session: Session, at: number): void;
  report(report: ProgramStatus, at: number): void;
  /** What a hook implies. */
  hint(value: Value, at: number, ask?: string): void;
  /** What a dialog would ask, should one open. */
  mayAsk(ask: string, at: number): void;
  /** The status line ran, which it first does once the CLI is at its prompt. */
  ready(at: number): void;
}

/** The main thread's state. The session file decides; other sources add what is asked, and stand in where there is none. */
export function trackActivity(emit: Observation['emit'], changed: (value: Value, at: number) => void): Activity {
  let current: { value: Value; at: number } | null = null;
  let fromSession = false;
  /** It can come before the session file says `waiting`. */
  let asked: { ask: string; at: number } | null = null;

  function set(value: Value, at: number, ask?: string): void {
    current = { value, at };
    if (value !== 'blocked' && asked && asked.at < at) asked = null;
    emit({ type: 'activity', activity: value, at, ask: value === 'blocked' ? (ask ?? asked?.ask) : undefined });
    changed(value, at);
  }

  function hint(value: Value, at: number, ask?: string): void {
    if (ask) asked = { ask, at };
    if (!fromSession) set(value, at);
    else if (ask && current?.value === 'blocked') set('blocked', current.at);
  }

  return {
    hint,
    mayAsk(ask, at) {
      asked = { ask, at };
      if (current?.value === 'blocked') set('blocked', current.at);
    },
    session({ status, waitingFor }, at) {
      if (!status) return;
      fromSession = true;
      set(OF_SESSION[status], at, waitingFor === OWN_DIALOG ? 'Has a dialog open' : undefined);
    },
    report({ state, kind, id, message }, at) {
      if (id !== undefined || state === 'clear') return;
      // A refused login ends the turn and leaves the input box free.
      if (state === 'blocked' && kind !== 'auth') hint('blocked', at, message && askOfReport(message));
      else hint(state === 'working' && !/shells? still running/.test(message ?? '') ? 'working' : 'idle', at);
    },
    ready(at) {
      if (!current) set('idle', at);
    },
  };
}
