import { isDeepStrictEqual } from 'node:util';
import type { LimitWindow } from '../../../app/agent/signals';
import { SECOND } from '../../../app/quantities';
import type { Observation } from '../adapter';
import type { Status } from './payloads';
import type { Line } from './transcript-lines';

const MINUTES: Readonly<Record<string, number>> = { five_hour: 300, seven_day: 10_080 };

interface Figure {
  readonly family: string | null;
  readonly window: LimitWindow;
}

export interface Limits {
  line(line: Line): void;
  status(status: Status, at: number): void;
}

/**
 * Dates one launch's plan figures by the reply that carried them. The status line repeats them for as long as the pane
 * is idle, so its own time says nothing. Where the transcript has no reply, as for the start-up probe or a subagent,
 * new figures get the earliest time at which they can have come: that of the status line before.
 */
export function trackLimits({ emit, startedAt }: Pick<Observation, 'emit' | 'startedAt'>): Limits {
  let shown: { readonly figures: readonly Figure[]; readonly at: number } = { figures: [], at: startedAt };
  let repliedAt = 0;
  let datedAt = startedAt;

  function report(at: number): void {
    datedAt = at;
    for (const family of new Set(shown.figures.map((figure) => figure.family))) {
      const windows = shown.figures.filter((figure) => figure.family === family).map((figure) => figure.window);
      emit({ type: 'limits', family, windows, at });
    }
  }

  const showsNewReply = (): boolean => repliedAt > datedAt && repliedAt <= shown.at;

  return {
    line(line) {
      const refused = line.kind === 'turn-cut' && line.outcome.kind === 'limited';
      if (line.kind !== 'reply' && !refused) return;
      repliedAt = Math.max(repliedAt, line.at);
      if (showsNewReply()) report(repliedAt);
    },
    status(status, at) {
      const before = shown;
      shown = { figures: figuresOf(status), at };
      // A window that vanishes at its reset is no news of the others.
      const changed = shown.figures.some((figure) => !before.figures.some((old) => isDeepStrictEqual(old, figure)));
      if (showsNewReply()) report(repliedAt);
      else if (changed) report(before.at);
    },
  };
}

/** A name such as `seven_day_opus` is a separate limit of that length. */
function figuresOf({ rate_limits: limits = {} }: Status): Figure[] {
  return Object.entries(limits).flatMap(([name, limit]) => {
    const [, period = '', family = null] = /^([a-z]+_[a-z]+)(?:_(.+))?$/.exec(name) ?? [];
    const minutes = MINUTES[period];
    if (!limit || !minutes) return [];
    const resetsAt = limit.resets_at ? limit.resets_at * SECOND : null;
    // The CLI multiplies a fraction by 100, which gives 56.99999999999999.
    return { family, window: { minutes, usedPercent: Number(limit.used_percentage.toFixed(4)), resetsAt } };
  });
}
