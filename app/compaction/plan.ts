import type { CompactionProgress, Facts } from '../agent/facts';
import { record, recordAt, type Step } from '../agent/step';
import type { Obstacle } from '../agent/typing-safety';
import type { Outlook, Trigger } from '../protocol/views';
import { formatDuration, SECOND } from '../quantities';
import type { CompactionPolicy } from './policy';
import { nextCompaction, retryAt } from './triggers';

/** How long an idle CLI has to acknowledge the compact command, or to report how a compaction ended. */
const ANSWER_WITHIN = 10 * SECOND;

export interface CompactionPlan extends Step {
  readonly outlook: Outlook;
}

/** Takes a compaction from due, through its notice, to typed. */
export function planCompaction(
  facts: Facts,
  policy: CompactionPolicy,
  obstacle: Obstacle | null,
  now: number,
): CompactionPlan {
  const { compaction, compactionRequested, compactionFailure } = facts;
  if (compaction && compaction.phase !== 'announced') return awaitResult(facts, compaction, now);
  if (compactionRequested) {
    const instructions = [compactionRequested.instructions, policy.instructions].filter(Boolean).join('\n');
    return whenSafe(compactionRequested.trigger, instructions, obstacle, true);
  }

  const notYet = (outlook: Outlook, wakeAt?: number): CompactionPlan => ({
    outlook,
    ...(compaction ? record({ type: 'compaction-withdrawn', at: now }) : { wakeAt }),
  });
  const next = nextCompaction(facts, policy, now);
  const failed = compactionFailure && `Compaction failed: ${compactionFailure.reason.replace(/\.?\s*$/, '.')}`;
  if (failed && now < retryAt(facts)) {
    const retries = next.kind === 'due' && next.at <= retryAt(facts) && retryAt(facts) <= next.until;
    const retry = retries ? ` Trying again after ${formatDuration(retryAt(facts) - compactionFailure.at)}.` : '';
    return notYet({ kind: 'stopped', reason: failed + retry }, retryAt(facts));
  }
  if (next.kind !== 'due') return notYet(next);

  const { trigger, at, until } = next;
  const lapsesAt = Number.isFinite(until) ? until + 1 : undefined;
  if (now < at - policy.notice) return notYet({ kind: 'scheduled', trigger, at }, at - policy.notice);
  // Work or a waiting message ends the idleness, so a compaction for idleness is not due after all.
  if ((trigger === 'idle' || trigger === 'limit') && (facts.turn || facts.queue[0]?.status === 'queued')) {
    return notYet({ kind: 'scheduled', trigger, at }, lapsesAt);
  }
  if (obstacle && obstacle.until === undefined) {
    return notYet({ kind: 'waiting', trigger, reason: obstacle.reason }, lapsesAt);
  }

  if (compaction?.trigger !== trigger) {
    const firesAt = Math.max(at, now + policy.notice);
    const outlook: Outlook = { kind: 'announced', trigger, at: firesAt };
    return { outlook, ...record({ type: 'compaction-announced', trigger, firesAt, at: now }) };
  }
  const firesAt = Math.max(at, compaction.firesAt);
  if (now < firesAt) return { outlook: { kind: 'announced', trigger, at: firesAt }, wakeAt: firesAt };
  return whenSafe(trigger, policy.instructions, obstacle);
}

function whenSafe(trigger: Trigger, instructions: string, obstacle: Obstacle | null, asked?: boolean): CompactionPlan {
  if (!obstacle) return { outlook: { kind: 'running', trigger }, action: { type: 'compact', trigger, instructions } };
  return { outlook: { kind: 'waiting', trigger, reason: obstacle.reason, asked }, wakeAt: obstacle.until };
}

function awaitResult(
  { activity }: Facts,
  { phase, trigger, since }: Extract<CompactionProgress, { since: number }>,
  now: number,
): CompactionPlan {
  const deadline = activity.value === 'idle' ? Math.max(since, activity.at) + ANSWER_WITHIN : null;
  const reason = phase === 'typed' ? 'the CLI did not take the compact command' : 'the CLI reported no result';
  return {
    outlook: { kind: 'running', trigger },
    ...recordAt(deadline, { type: 'compaction-failed', reason, at: now }),
  };
}
