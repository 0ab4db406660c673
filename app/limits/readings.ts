import type { LimitWindow } from '../agent/signals';
import type { PlanWindow } from '../protocol/accounts';
import { MINUTE } from '../quantities';
import { extendTrail, paceOf, type Sample } from './pace';

/** The shares of a window, in percent, at which the user is told. */
const WARNINGS = [80, 95];
/** A provider's reset time wanders by seconds from reply to reply. One that moves further is another period's. */
const RESET_DRIFT = 5 * MINUTE;
/** Replies that overlap can report a point or two less than the last. A larger fall is a reset. */
const FALL_OF_A_RESET = 10;

/** All the windows of one family, dated by the reply that carried them. */
export interface LimitReading {
  readonly family: string | null;
  readonly windows: readonly LimitWindow[];
  readonly at: number;
}

export interface TrackedWindow extends Omit<PlanWindow, 'pace'> {
  readonly trail: readonly Sample[];
  /** The highest warning that this period has passed. */
  readonly warned: number;
  /** It was used up, and its reset is still to be told. */
  readonly hit: boolean;
}

export interface LimitNews {
  readonly kind: 'warning' | 'reset';
  readonly window: TrackedWindow;
}

export interface Update {
  readonly windows: readonly TrackedWindow[];
  readonly news: readonly LimitNews[];
}

export function isUsedUp({ usedPercent }: LimitWindow): boolean {
  return usedPercent >= 100;
}

/** When its figure stops being true. With no reset time, that is a whole period after the reading at the latest. */
export function endOf({ resetsAt, readAt, minutes }: Omit<PlanWindow, 'pace'>): number {
  return resetsAt ?? readAt + minutes * MINUTE;
}

/** A window whose reset has passed starts from nothing, and its next reset is unknown. */
export function asOf(window: PlanWindow, now: number): PlanWindow {
  return now < endOf(window) ? window : { ...window, usedPercent: 0, resetsAt: null, pace: null };
}

export function planWindow({ family, minutes, usedPercent, resetsAt, readAt, trail }: TrackedWindow): PlanWindow {
  return { family, minutes, usedPercent, resetsAt, readAt, pace: paceOf(trail, { at: readAt, usedPercent }, minutes) };
}

/** Replaces a family's windows, unless a newer reply has already reported them. */
export function takeReading(
  known: readonly TrackedWindow[],
  { family, windows, at }: LimitReading,
  now: number,
): Update {
  const before = known.filter((window) => window.family === family);
  if (windows.length === 0 || before.some((window) => window.readAt > at)) return { windows: known, news: [] };

  const news: LimitNews[] = [];
  const after = windows.map((reported) => {
    const old = before.find(({ minutes }) => minutes === reported.minutes);
    const same = old && isSamePeriod(old, reported) ? old : undefined;
    const read = { ...reported, family, readAt: at };
    const current = now < endOf(read);
    const window = {
      ...read,
      trail: extendTrail(same?.trail ?? [], { at, usedPercent: reported.usedPercent }, reported.minutes),
      warned: Math.max(same?.warned ?? 0, ...WARNINGS.filter((level) => reported.usedPercent >= level)),
      hit: (same?.hit ?? false) || (current && isUsedUp(reported)),
    };
    if (old?.hit && !same && !isUsedUp(reported)) news.push({ kind: 'reset', window });
    if (current && window.warned > (same?.warned ?? 0)) news.push({ kind: 'warning', window });
    return window;
  });
  // A side limit that has reset and is no longer reported, such as an unused model's, has nothing left to show.
  const lapsed = (window: TrackedWindow): boolean => window.family !== null && !window.hit && endOf(window) <= at;
  const others = known.filter((window) => window.family !== family && !lapsed(window));
  return { windows: [...others, ...after].sort(inOrder), news };
}

/** Tells of each window that was used up and has now reset. */
export function passTime(known: readonly TrackedWindow[], now: number): Update {
  const due = known.filter((window) => window.hit && now >= endOf(window));
  return {
    windows: known.map((window) => (due.includes(window) ? { ...window, hit: false } : window)),
    news: due.map((window) => ({ kind: 'reset', window })),
  };
}

function isSamePeriod(old: LimitWindow, next: LimitWindow): boolean {
  if (old.usedPercent - next.usedPercent > FALL_OF_A_RESET) return false;
  return old.resetsAt === null || next.resetsAt === null || Math.abs(next.resetsAt - old.resetsAt) <= RESET_DRIFT;
}

function inOrder(a: TrackedWindow, b: TrackedWindow): number {
  return (a.family ?? '').localeCompare(b.family ?? '') || a.minutes - b.minutes;
}
