import type { Facts } from '../agent/facts';
import { reachedCap } from '../budget/caps';
import type { Outlook, Trigger } from '../protocol/views';
import { formatDuration, formatSize, HOUR, MINUTE } from '../quantities';
import type { Resolved } from '../settings/resolve';
import { type CompactionPolicy, thresholdInForce } from './policy';

/** Time enough for the compaction's own request to start while the cache is still warm. */
const BEFORE_EXPIRY = 5 * MINUTE;
/** Any later, the cache that an idle compaction exists to use is gone. */
const IDLE_GRACE = 5 * MINUTE;
/** After this no cache is warm, and compacting unasked would pay in full for a conversation that may be finished. */
const THRESHOLD_GRACE = HOUR;
const BACK_OFF = [MINUTE, 5 * MINUTE, 30 * MINUTE];

export type NextCompaction =
  | Extract<Outlook, { kind: 'none' | 'stopped' }>
  /** It fires from `at`, and not after `until`. */
  | { readonly kind: 'due'; readonly trigger: Trigger; readonly at: number; readonly until: number };

const none = (reason: string): NextCompaction => ({ kind: 'none', reason });

/** Which automatic trigger fires next and when, whether or not typing is safe, or why none will. */
export function nextCompaction(facts: Facts, policy: CompactionPolicy, now: number): NextCompaction {
  const { context, compacted } = facts;
  if (!policy.possible) return none('Bellows cannot compact this kind of agent.');
  if (!policy.auto.value) return none(`Automatic compaction is off${blame(policy.auto)}.`);
  if (facts.process.phase === 'exited') return none('The agent is not running.');
  if (facts.error?.kind === 'limited') return none('The account is at its usage limit.');
  if (reachedCap(facts.caps)) return none('The agent is over its budget.');
  if (facts.compactionSkipped) return none('Skipped until the next turn ends.');
  if (!context || context.tokens === null || context.estimated) {
    return none(
      compacted ? 'Compacted. The next reply measures the context.' : 'No reply has measured the context yet.',
    );
  }

  const threshold = thresholdInForce(facts, policy)?.value ?? Number.POSITIVE_INFINITY;
  if (context.tokens < threshold) return whenIdle(facts, policy, context.tokens, context.at, now);
  const floor = compacted?.floor ?? 0;
  if (floor >= threshold) {
    const sizes = `left ${formatSize(floor)}, which is not below ${formatSize(threshold)}`;
    return { kind: 'stopped', reason: `Compacting ${sizes}. Raise the threshold or start a new conversation.` };
  }
  const until = context.at + THRESHOLD_GRACE;
  if (now <= until) return { kind: 'due', trigger: 'threshold', at: context.at, until };
  const idle = whenIdle(facts, policy, context.tokens, context.at, now);
  return idle.kind === 'due' ? idle : none('The cache has expired. Compaction waits for your next message.');
}

function whenIdle(
  facts: Facts,
  policy: CompactionPolicy,
  tokens: number,
  lastRequest: number,
  now: number,
): NextCompaction {
  const { idle, idleMinTokens } = policy;
  if (idle.value === null) return none(`Idle compaction is off${blame(idle)}.`);
  if (tokens < idleMinTokens) return none(`Under ${formatSize(idleMinTokens)}, it is not worth compacting when idle.`);
  const { cache } = facts;
  const followsCache = idle.source === 'default' && cache?.lifetime === HOUR && !cache.estimated;
  const at = followsCache ? cache.expiresAt - BEFORE_EXPIRY : lastRequest + idle.value;
  const until = at + IDLE_GRACE;
  if (now <= until) return { kind: 'due', trigger: 'idle', at, until };
  return none(
    `The idle moment was missed by over ${formatDuration(IDLE_GRACE)}, and compacting now would save nothing.`,
  );
}

/** When an automatic compaction may next be tried, after failures. */
export function retryAt({ compactionFailure: failure }: Facts): number {
  return failure ? failure.at + (BACK_OFF[Math.min(failure.count, BACK_OFF.length) - 1] ?? 0) : 0;
}

function blame(setting: Resolved<unknown>): string {
  if (setting.origin) return `, by your ${setting.origin}`;
  return setting.source === 'agent' ? ' for this agent' : '';
}
