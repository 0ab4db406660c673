import type { Facts } from './agent/facts';
import { stateOf } from './agent/state';
import { recordAt, type Step } from './agent/step';
import { describeCap, isNear, reachedCap } from './budget/caps';
import type { AgentView, Notice } from './protocol/views';
import { formatDuration, MINUTE, SECOND } from './quantities';

/** Most urgent first. */
const URGENCY: readonly Notice['kind'][] = ['blocked', 'failed', 'budget', 'limit', 'cache', 'finished', 'bell'];
const REMIND_BEFORE = 10 * MINUTE;
/** How many a notice about several things names. */
const NAMED = 4;

/** Rings closer together than this are one call for attention, however long they go on. */
const RINGS_APART = 30 * SECOND;

export type AgentNotice = Exclude<Notice['kind'], 'limit'>;

/** A bell or a terminal notification, with its text. */
export interface Ring {
  readonly at: number;
  readonly text: string;
}

export function isNewRing(last: Ring | null, lastKeyAt: number, now: number): boolean {
  return last === null || lastKeyAt > last.at || now - last.at >= RINGS_APART;
}

/** What, if anything, a change in an agent's facts should tell the user. A turn that ended before `since` is no news. */
export function noticeKind(before: Facts, after: Facts, since = 0): AgentNotice | null {
  const state = stateOf(after);
  if (state === 'exited') {
    const crashed = after.process.phase === 'exited' && after.process.reason !== null;
    return crashed && before.process.phase !== 'exited' ? 'failed' : null;
  }
  if (state === 'needs-input' && stateOf(before) !== state) return 'blocked';
  if (after.remindedOf !== before.remindedOf) return 'cache';
  if (reachedCap(after.caps) && !reachedCap(before.caps)) return 'budget';
  const wasNear = (key: string): boolean => before.caps.some((cap) => cap.key === key && isNear(cap));
  if (after.caps.some((cap) => isNear(cap) && !wasNear(cap.key))) return 'budget';

  const end = after.turn === null && after.launch ? before.turn?.end : null;
  const outcome = end && end.at >= since ? end.outcome.kind : undefined;
  if (outcome === 'failed' || outcome === 'limited') return 'failed';
  // With a message waiting, this was not the end of its work.
  return outcome === 'finished' && after.queue.length === 0 ? 'finished' : null;
}

/** Reminds once of an agent that has been blocked since before the last ten minutes of its cache. */
export function planReminder({ activity, cache, remindedOf }: Facts, now: number): Step {
  if (activity.value !== 'blocked' || !cache || remindedOf === cache.expiresAt || now >= cache.expiresAt) return {};
  const moment = cache.expiresAt - REMIND_BEFORE;
  return activity.at < moment ? recordAt(moment, { type: 'reminded', expiry: cache.expiresAt, at: now }) : {};
}

/** The notice as it reads now, or null if the user has dealt with it or the agent has moved on. */
export function noticeFor(kind: AgentNotice, agent: AgentView, now: number, ring?: Ring | null): Notice | null {
  const notice = (what: string, body: string | null): Notice => ({
    agent: agent.id,
    kind,
    title: `${agent.name} ${what}`,
    body: body ?? '',
  });
  switch (kind) {
    case 'finished':
      return agent.unread && agent.finishedAt !== null ? notice('finished', agent.lastReply) : null;
    case 'blocked':
      return agent.state === 'needs-input' ? notice('needs you', agent.detail) : null;
    case 'bell':
      return notice('wants your attention', ring?.text || 'Its terminal rang the bell.');
    case 'cache': {
      const left = formatDuration((agent.cache?.expiresAt ?? now) - now);
      return agent.state === 'needs-input'
        ? notice(`still needs you, and its cache expires in ${left}`, agent.detail)
        : null;
    }
    case 'budget': {
      const reached = reachedCap(agent.caps);
      const cap = reached ?? agent.caps.find(isNear);
      return cap ? notice(reached ? 'is paused at its budget' : 'is near its budget', describeCap(cap)) : null;
    }
    case 'failed':
      if (agent.state === 'limited') return notice('hit a usage limit', agent.detail);
      return agent.state === 'failed' || agent.state === 'exited' ? notice(agent.state, agent.detail) : null;
  }
}

/** Many notices as one, which leads to the most urgent. Each agent has its say once. */
export function combine(notices: readonly Notice[]): Notice | null {
  const sorted = [...notices]
    .sort((a, b) => URGENCY.indexOf(a.kind) - URGENCY.indexOf(b.kind))
    .filter(({ agent }, at, all) => agent === null || all.findIndex((other) => other.agent === agent) === at);
  const [first, ...others] = sorted;
  if (!first || others.length === 0) return first ?? null;
  const titles = others.slice(0, NAMED).map((notice) => notice.title);
  const more = others.length > NAMED ? [`and ${others.length - NAMED} more`] : [];
  return { ...first, title: `${first.title}, and ${others.length} more`, body: [...titles, ...more].join('\n') };
}
