import { isDeepStrictEqual } from 'node:util';
import type { Signal } from '../../../app/agent/signals';
import { isUsedUp } from '../../../app/limits/readings';
import type { RolloutRecord } from './rollout-records';

/**
 * Dates a thread's plan figures by the reply that carried them. Codex writes them only once that reply's tools have
 * finished, and repeats them at an interrupt or a compaction. A refused request has figures and no reply.
 */
export function trackLimits(emit: (signal: Signal) => void): (record: RolloutRecord) => void {
  let repliedAt: number | null = null;
  let last: unknown;
  return (record) => {
    if (record.kind === 'output') repliedAt = record.at;
    if (record.kind !== 'count') return;
    const { plan } = record;
    const changed = last === undefined ? plan.windows.some(isUsedUp) : !isDeepStrictEqual(plan, last);
    const at = repliedAt ?? (changed ? record.at : null);
    repliedAt = null;
    if (plan.windows.length === 0) return;
    last = plan;
    if (at !== null) emit({ type: 'limits', ...plan, at });
  };
}
