import type { Facts } from '../agent/facts';
import { reachedCap } from '../budget/caps';
import type { Outlook, Trigger } from '../protocol/views';
import { formatSize, HOUR, MINUTE } from '../quantities';
import { isSlashCommand } from '../queue/message-text';
import type { Resolved } from '../settings/resolve';
import { type CompactionPolicy, thresholdInForce } from './policy';

/** Time enough for the compaction's own request to start while the cache is still warm. */
export const BEFORE_EXPIRY = 5 * MINUTE;
/** Any later, the cache that an idle compaction exists to use is gone. */
const IDLE_GRACE = 5 * MINUTE;
/** After this no cache is warm, and compacting unasked would pay in full for a conversation that may be finished. */
const THRESHOLD_GRACE = HOUR;
/** How long an agent must have been idle to be compacted ahead of a usage limit. */
const IDLE_NEAR_LIMIT = 5 * MINUTE;
const AT_LIMIT = 'The account is at its usage limit.';
const BACK_OFF = [MINUTE, 5 * MINUTE, 30 * MINUTE];

export type NextCompaction =
  | Extract<Outlook, { kind: 'none' | 'stopped' | 'offered' }>
  /** It fires from `at`, and not after `until`. */
  | { readonly kind: 'due'; readonly trigger: Trigger; readonly at: number; readonly until: number };

const none = (reason: string): NextCompaction => ({ kind: 'none', reason });

/** Which automatic trigger fires next and when, whether or not typing is safe, or why none will. */
export function nextCompaction(facts: Facts, policy: CompactionPolicy, now: number): NextCompaction {
  const { context, compacted } = facts;
  if (!policy.possible) return none('Bellows cannot compact this kind of agent.');
  if (!policy.auto.value) return none(`Automatic compaction is off${blame(policy.auto)}.`);
  if (facts.process.phase === 'exited') return none('The agent is not running.');
  if (facts.error?.kind === 'limited') return none(AT_LIMIT);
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
  if (facts.compactsItself) {
    const idle = whenIdle(facts, policy, context.tokens, context.at, now);
    return idle.kind === 'none' ? none('The server compacts it with your next message.') : idle;
  }
  const until = context.at + THRESHOLD_GRACE;
  if (now <= until) return { kind: 'due', trigger: 'threshold', at: context.at, until };
  const idle = whenIdle(facts, policy, context.tokens, context.at, now);
  return idle.kind === 'none' ? none('The cache has expired. Compaction waits for your next message.') : idle;
}

/** The triggers that guard against coming back to a cold cache. */
function whenIdle(
  facts: Facts,
  policy: CompactionPolicy,
  tokens: number,
  lastRequest: number,
  now: number,
): NextCompaction {
  const { idle, idleMinTokens } = policy;
  const { cache, plan, queue } = facts;
  if (idle.value === null) return none(`Idle compaction is off${blame(idle)}.`);
  if (tokens < idleMinTokens) return none(`Under ${formatSize(idleMinTokens)}, it is not worth compacting when idle.`);
  if (plan.full) return none(AT_LIMIT);

  const followsCache = idle.source === 'default' && cache?.lifetime === HOUR && !cache.estimated;
  const at = followsCache ? cache.expiresAt - BEFORE_EXPIRY : lastRequest + idle.value;
  const until = at + IDLE_GRACE;
  if (now <= until) {
    const early = plan.turn !== null && lastRequest + IDLE_NEAR_LIMIT < at;
    return { kind: 'due', trigger: early ? 'limit' : 'idle', at: early ? lastRequest + IDLE_NEAR_LIMIT : at, until };
  }
  // A turn that has begun already pays for the whole context, and its reply will measure it again.
  if (facts.turn) return none('A turn is running.');
  const [next] = queue;
  if (next?.status === 'queued' && !isSlashCommand(next.text)) {
    return { kind: 'due', trigger: 'return', at: next.at, until: Number.POSITIVE_INFINITY };
  }
  return {
    kind: 'offered',
    reason: `The idle moment was missed, and your next message would resend ${formatSize(tokens)} tokens.`,
  };
}

/** When an automatic compaction may next be tried, after failures. */
export function retryAt({ compactionFailure: failure }: Facts): number {
  return failure ? failure.at + (BACK_OFF[Math.min(failure.count, BACK_OFF.length) - 1] ?? 0) : 0;
}

function blame(setting: Resolved<unknown>): string {
  if (setting.origin) return `, by your ${setting.origin}`;
  return setting.source === 'agent' ? ' for this agent' : '';
}
