import { SECOND } from '../quantities';
import type { Facts } from './facts';

/** Sources' clocks differ by less than this. */
const AHEAD = 5 * SECOND;

/**
 * The rules drop whatever is older than what they know, so after the clock is set back they would drop everything until
 * it had caught up. This dates no fact later than now. It returns `facts` itself if the clock has not gone back.
 */
export function notAfter(facts: Facts, now: number): Facts {
  const { launch, activity, box, background, context, conversation, turn, compaction, compacted, error, cache } = facts;
  const newest = Math.max(
    launch?.startedAt ?? 0,
    activity.at,
    box.at,
    facts.lastKeyAt,
    context?.at ?? 0,
    conversation?.since ?? 0,
  );
  if (newest < now + AHEAD) return facts;

  // A little earlier, so that the signal that showed it up is not itself too old.
  const past = (time: number): number => Math.min(time, now - AHEAD);
  const dated = <Fact extends { readonly at: number }>(fact: Fact): Fact => ({ ...fact, at: past(fact.at) });
  return {
    ...facts,
    launch: launch && { ...launch, startedAt: past(launch.startedAt) },
    activity: dated(activity),
    box: dated(box),
    background: dated(background),
    context: context && dated(context),
    cache: cache && { ...dated(cache), expiresAt: Math.min(cache.expiresAt, now + cache.lifetime), estimated: true },
    conversation: conversation && { ...conversation, since: past(conversation.since) },
    turn: turn && { promptAt: turn.promptAt && past(turn.promptAt), end: turn.end && dated(turn.end) },
    error: error && dated(error),
    queue: facts.queue.map(dated),
    compaction:
      compaction && compaction.phase !== 'announced' ? { ...compaction, since: past(compaction.since) } : null,
    compacted: compacted && dated(compacted),
    compactionFailure: facts.compactionFailure && dated(facts.compactionFailure),
    offerAnsweredAt: past(facts.offerAnsweredAt),
    compactionEndedAt: past(facts.compactionEndedAt),
    lastTurnEndedAt: past(facts.lastTurnEndedAt),
    lastSettledAt: past(facts.lastSettledAt),
    // They may be typing at this moment.
    lastKeyAt: Math.min(facts.lastKeyAt, now),
  };
}
