import type { Facts, PlanPressure } from '../agent/facts';
import type { LimitWindow } from '../agent/signals';
import { typingObstacle } from '../agent/typing-safety';
import { isUsedUp } from '../limits/readings';
import { DAY, MINUTE } from '../quantities';
import type { CompactionPolicy } from './policy';
import { nextCompaction } from './triggers';

/** The share of a limit, in percent, at which to compact while there is still room to. */
const NEAR = { hours: 90, days: 98 };

export interface Contender {
  readonly facts: Facts;
  readonly policy: CompactionPolicy;
}

export function isFull(windows: readonly LimitWindow[], now: number): boolean {
  return windows.some((window) => isUsedUp(window) && window.resetsAt !== null && window.resetsAt > now);
}

/**
 * What an account's plan means for each of its agents, and when to ask again. Near a limit they take turns to compact,
 * largest first, since each compaction uses some of what is left.
 */
export function planPressure(
  windows: readonly LimitWindow[],
  agents: readonly Contender[],
  now: number,
): { pressures: PlanPressure[]; wakeAt: number | null } {
  const open = windows.flatMap(({ resetsAt, ...window }) =>
    resetsAt !== null && resetsAt > now ? { ...window, resetsAt } : [],
  );
  const full = isFull(windows, now);
  const near = open.filter(
    ({ minutes, usedPercent }) => usedPercent >= (minutes * MINUTE < DAY ? NEAR.hours : NEAR.days),
  );

  const claims = agents.map(({ facts, policy }) => {
    // A limit that resets while the cache is warm costs nothing to wait out.
    const window = near.find(
      ({ minutes, resetsAt }) => resetsAt > (facts.cache?.expiresAt ?? 0) && !isSpent(facts, minutes, now),
    );
    if (!window || full) return null;
    const turn = { minutes: window.minutes, resetsAt: window.resetsAt };
    const next = nextCompaction({ ...facts, plan: { full, turn } }, policy, now);
    const obstacle = typingObstacle(facts, now);
    if (next.kind !== 'due' || next.trigger !== 'limit' || (obstacle && obstacle.until === undefined)) return null;
    return { turn, from: next.at - policy.notice, tokens: facts.context?.tokens ?? 0, holds: facts.plan.turn !== null };
  });

  const busy = agents.some(
    ({ facts: { compaction } }) => compaction?.trigger === 'limit' && compaction.phase !== 'announced',
  );
  const [chosen] = claims
    .flatMap((claim) => (claim && claim.from <= now && !busy ? claim : []))
    .sort((a, b) => Number(b.holds) - Number(a.holds) || b.tokens - a.tokens);
  const times = [
    ...claims.flatMap((claim) => (claim && claim.from > now ? claim.from : [])),
    ...near.map((window) => window.resetsAt),
  ];
  return {
    pressures: claims.map((claim) => ({ full, turn: claim && claim === chosen ? claim.turn : null })),
    wakeAt: times.length > 0 ? Math.min(...times) : null,
  };
}

function isSpent({ limitTurnsUsed }: Facts, minutes: number, now: number): boolean {
  return (limitTurnsUsed[minutes] ?? 0) > now;
}
