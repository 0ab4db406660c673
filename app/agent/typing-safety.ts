import { SECOND } from '../quantities';
import type { Facts } from './facts';
import { stateOf } from './state';

/** Someone who paused for less than this is still typing. */
const KEY_QUIET = 5 * SECOND;
/** A CLI may paint an empty box and then refill it, or cover it with a dialog. */
const BOX_STEADY = 300;

export interface Obstacle {
  readonly reason: string;
  /** Set when it will pass by itself at that time. */
  readonly until?: number;
}

/** Why nothing may be typed for the user now. Null is the only answer that permits it. */
export function typingObstacle(facts: Facts, now: number): Obstacle | null {
  const reason = standingObstacle(facts);
  if (reason) return { reason };
  const steadyAt = facts.box.at + BOX_STEADY;
  return userTyping(facts, now) ?? (now < steadyAt ? { reason: 'The screen is changing.', until: steadyAt } : null);
}

export function userTyping({ lastKeyAt }: Facts, now: number): Obstacle | null {
  return now < lastKeyAt + KEY_QUIET ? { reason: 'You are typing.', until: lastKeyAt + KEY_QUIET } : null;
}

function standingObstacle(facts: Facts): string | null {
  switch (stateOf(facts)) {
    case 'exited':
      return 'The agent is not running.';
    case 'starting':
      return 'The agent is starting.';
    case 'working':
      return 'A turn is running.';
    case 'compacting':
      return 'The agent is compacting.';
    case 'needs-input':
      return 'A dialog waits for your answer.';
    case 'limited':
      return 'The account is at its usage limit.';
    case 'over-budget':
      return 'The agent is over its budget.';
    case 'unknown':
    case 'idle':
    case 'failed':
      if (facts.activity.value !== 'idle') return 'The CLI has not said that it is idle.';
      if (facts.queue.some((message) => message.status === 'sending')) return 'A message is on its way.';
      if (facts.box.value === 'draft') return 'There is a draft in the input box.';
      return facts.box.value === 'hidden' ? 'A dialog or another view covers the input box.' : null;
  }
}
