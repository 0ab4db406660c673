import type { PlanWindow } from '../protocol/accounts';
import { HOUR, MINUTE } from '../quantities';

// Each is a share of the window's length, with what that is for five hours.
/** The pace is that of the last hour. */
const LOOK_BACK = 1 / 5;
/** Ten minutes. Over less, one large request would pass for a trend. */
const SHORTEST_SPAN = 1 / 30;
/** One sample a minute is kept. */
const SAMPLE_EVERY = 1 / 300;
/** After half an hour with no reading, the last pace is no longer "this pace". */
const PACE_LASTS = 1 / 10;

/** Providers report whole percents, so a rise of one may be next to nothing. */
const SMALLEST_RISE = 2;

export interface Sample {
  readonly at: number;
  readonly usedPercent: number;
}

export type Forecast = { readonly kind: 'unknown' | 'lasts' } | { readonly kind: 'runs-out'; readonly at: number };

/** The samples that the pace is taken from, oldest first. */
export function extendTrail(trail: readonly Sample[], sample: Sample, minutes: number): Sample[] {
  const length = minutes * MINUTE;
  const recent = trail.filter(({ at }) => sample.at - at <= length * LOOK_BACK);
  const last = recent.at(-1);
  return last && sample.at - last.at < length * SAMPLE_EVERY ? recent : [...recent, sample];
}

/** In percentage points an hour. Null when there is too little to tell. */
export function paceOf([first]: readonly Sample[], newest: Sample, minutes: number): number | null {
  if (!first) return null;
  const span = newest.at - first.at;
  const rise = newest.usedPercent - first.usedPercent;
  return span >= minutes * MINUTE * SHORTEST_SPAN && rise >= SMALLEST_RISE ? (rise / span) * HOUR : null;
}

/** Whether a window that is not used up lasts until its reset, at this pace. */
export function forecast({ usedPercent, pace, readAt, resetsAt, minutes }: PlanWindow, now: number): Forecast {
  if (pace === null || now - readAt > minutes * MINUTE * PACE_LASTS) return { kind: 'unknown' };
  const at = readAt + ((100 - usedPercent) / pace) * HOUR;
  if (resetsAt !== null && at >= resetsAt) return { kind: 'lasts' };
  return at > now ? { kind: 'runs-out', at } : { kind: 'unknown' };
}
