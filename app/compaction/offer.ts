import type { Facts } from '../agent/facts';
import { formatDuration, formatSize } from '../quantities';
import type { CompactionPlan } from './plan';
import { type CompactionPolicy, thresholdInForce } from './policy';

/** For a CLI that Bellows cannot tell is safe to type into: what falls due is offered, and never done. */
export function planOffer(facts: Facts, policy: CompactionPolicy, now: number): CompactionPlan {
  const { context, launch, lastKeyAt, offerAnsweredAt } = facts;
  const none = (reason: string, wakeAt?: number): CompactionPlan => ({ outlook: { kind: 'none', reason }, wakeAt });
  const offer = (reason: string): CompactionPlan => ({ outlook: { kind: 'offered', reason } });
  if (!launch) return none('The agent is not running.');
  if (!policy.auto.value) return none('Automatic compaction is off.');

  const tokens = context?.tokens ?? null;
  const sizedAt = context?.at ?? 0;
  const threshold = thresholdInForce(facts, policy)?.value ?? Number.POSITIVE_INFINITY;
  // An answer stands until the user has said something more, and the size has moved.
  const open = offerAnsweredAt === 0 || Math.min(lastKeyAt, sizedAt) > offerAnsweredAt;
  if (tokens !== null && tokens >= threshold && open) return offer(`Its context is about ${formatSize(tokens)}.`);

  const waiting = `Bellows offers ${policy.offers === 'command' ? 'to compact it' : 'a carry-over'} when that is due.`;
  const used = lastKeyAt > Math.max(offerAnsweredAt, launch.startedAt);
  const small = tokens !== null && tokens < policy.idleMinTokens;
  if (policy.idle.value === null || !used || small) return none(waiting);
  const dueAt = Math.max(lastKeyAt, sizedAt) + policy.idle.value;
  return now < dueAt ? none(waiting, dueAt) : offer(`Nothing was typed here for ${formatDuration(policy.idle.value)}.`);
}
