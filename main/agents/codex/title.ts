import type { Activity } from './activity';

/** They give a title such as `⠋ Working | 01a2d73f-7642-7262-953c-757c8...`. */
export const TITLE_ITEMS = ['activity', 'run-state', 'thread-id'];

export interface Title {
  readonly activity: Activity | null;
  /** A thread is being loaded, as after a rewind, which keeps the id. */
  readonly starting: boolean;
  /** The start of the id of the thread on screen. */
  readonly thread: string | null;
}

export function parseTitle(text: string): Title {
  const state = /^\W*(Ready|Starting|Working|Thinking|Waiting|Action Required)(?: \||$)/.exec(text)?.[1];
  const thread = /\b[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]+/.exec(text)?.[0] ?? null;
  return { activity: activityOf(state), starting: state === 'Starting', thread };
}

function activityOf(state: string | undefined): Activity | null {
  if (state === undefined || state === 'Starting') return null;
  if (state === 'Action Required') return 'blocked';
  return state === 'Ready' ? 'idle' : 'working';
}
