import type { Checkpoint } from '../adapter';

export interface HookEvent {
  readonly name: string;
  readonly checkpoint?: Checkpoint;
  /** The oldest version known to have it. An event that the CLI does not know opens a dialog at start. */
  readonly since?: string;
  /** What goes wrong without it, where no other source makes up for it. */
  readonly loss?: string;
}

/** The CLI waits for each hook, so there is one for a whole batch of tool calls, and none for each. */
const EVENTS: readonly HookEvent[] = [
  { name: 'SessionStart' },
  { name: 'UserPromptSubmit', checkpoint: 'prompt' },
  { name: 'PostToolBatch', checkpoint: 'step', since: '2.1.126', loss: 'a budget cannot stop it' },
  { name: 'Stop' },
  { name: 'PreCompact' },
  { name: 'PermissionRequest', since: '2.0.45', loss: 'the pane may not say what a permission request is for' },
  { name: 'StopFailure', since: '2.1.78' },
  { name: 'Interrupt', since: '2.1.358', loss: 'an interrupted turn can show as working for two seconds more' },
];

/** An unknown version is taken to be older than any. */
function isAtLeast(version: string | null, wanted: string): boolean {
  return version !== null && version.localeCompare(wanted, 'en', { numeric: true }) >= 0;
}

/** The events to hook in this version, and a sentence for each that it lacks. */
export function hookEventsFor(version: string | null): { hooked: HookEvent[]; limitations: string[] } {
  const known = ({ since }: HookEvent): boolean => since === undefined || isAtLeast(version, since);
  const cli = version === null ? 'The version of Claude Code is unknown' : `Claude Code is at version ${version}`;
  return {
    hooked: EVENTS.filter(known),
    limitations: EVENTS.filter((event) => event.loss && !known(event)).map(
      ({ name, since, loss }) => `${cli} and its ${name} hook needs ${since}, so ${loss}.`,
    ),
  };
}
