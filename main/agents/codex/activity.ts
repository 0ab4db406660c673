import type { Signal } from '../../../app/agent/signals';
import { asAsk } from '../shared/records/labels';
import { patchedFiles } from '../shared/records/tool-call';
import { parseProgramStatus } from '../shared/screen/program-status';

export type Activity = Extract<Signal, { type: 'activity' }>['activity'];

const ACTIVITIES: ReadonlyMap<string, Activity> = new Map([
  ['idle', 'idle'],
  ['done', 'idle'],
  ['error', 'idle'],
  ['working', 'working'],
  ['blocked', 'blocked'],
]);

export interface ActivityReport {
  programStatus(text: string, at: number): void;
  /** Counts only for a Codex that sends no program status. */
  title(activity: Activity, at: number): void;
  /** What it is about to ask. It may never be shown: a hook or a reviewer can answer in the user's place. */
  ask(text: string, at: number): void;
  /** Whether the pane shows a subagent or a side chat, whose input box would take what is meant for the agent. */
  aside(shown: boolean, at: number): void;
}

/** Joins Codex's reports of its state into `activity` signals. */
export function reportActivity(emit: (signal: Signal) => void): ActivityReport {
  let reportsStatus = false;
  let current: Activity | null = null;
  let ask: string | undefined;
  let unblockedAt = 0;
  let aside = false;
  let latestAt = 0;

  function report(at: number): void {
    if (current === null) return;
    latestAt = Math.max(latestAt, at);
    if (current === 'blocked') emit({ type: 'activity', at: latestAt, activity: current, ask });
    else emit({ type: 'activity', at: latestAt, activity: aside ? 'working' : current });
  }

  function change(activity: Activity, at: number): void {
    if (activity === current) return;
    if (current === 'blocked' || activity === 'idle') {
      ask = undefined;
      unblockedAt = at;
    }
    current = activity;
    report(at);
  }

  return {
    programStatus(text, at) {
      const status = parseProgramStatus(text);
      const activity = status && status.id === undefined ? ACTIVITIES.get(status.state) : undefined;
      if (!activity) return;
      reportsStatus = true;
      change(activity, at);
    },
    title(activity, at) {
      if (!reportsStatus) change(activity, at);
    },
    ask(text, at) {
      if (at < unblockedAt) return;
      ask = asAsk(text);
      if (current === 'blocked') report(at);
    },
    aside(shown, at) {
      if (shown === aside) return;
      aside = shown;
      report(at);
    },
  };
}

/** A permission request as a sentence. */
export function describePermission(tool: string, command: string | undefined): string {
  if (command === undefined) return `Wants to use ${tool}`;
  if (tool !== 'apply_patch') return `Wants to run ${command}`;
  return `Wants to edit ${patchedFiles(command).join(', ') || 'files'}`;
}
