import { formatAmount, isNear, reachedCap } from '../../app/budget/caps';
import type { Cap } from '../../app/protocol/views';
import type { Tone } from '../agents/wording';

/** A raise leaves at least this much of what was used to go on with. */
const HEADROOM = 0.5;
const ROUND_STEPS = [1, 2, 3, 5];

/** The cap that holds the agent, or else the one nearest to it. */
export function tightestCap(caps: readonly Cap[]): Cap | undefined {
  return reachedCap(caps) ?? [...caps].sort((a, b) => b.used / b.limit - a.used / a.limit)[0];
}

export function capTone(cap: Cap): Tone {
  if (reachedCap([cap])) return 'danger';
  return isNear(cap) ? 'warning' : 'muted';
}

/** `310K / 1M`, or `$1.20 / $5.00`. */
export function capFigures({ unit, used, limit, unpriced }: Cap): string {
  return `${unpriced ? '?' : formatAmount(unit, used)} / ${formatAmount(unit, limit)}`;
}

/** A round cap with room to work in, as the user would type it. No amount lifts one that cannot be measured. */
export function suggestLimit({ unit, used, limit, unpriced }: Cap): string {
  if (unpriced) return 'off';
  const least = Math.max(used, limit) * (1 + HEADROOM);
  const magnitude = 10 ** Math.floor(Math.log10(least));
  return formatAmount(unit, (ROUND_STEPS.find((step) => step * magnitude >= least) ?? 10) * magnitude);
}
