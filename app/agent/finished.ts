import type { Facts } from './facts';

/** Whether it has ended a turn of its own accord, and has nothing more to do. */
export function hasFinished({ lastOutcome, turn, queue, cutShort, atCap }: Facts): boolean {
  return lastOutcome?.kind === 'finished' && !turn && queue.length === 0 && !cutShort && atCap === null;
}

/** The reply of its last turn, and never that of an earlier one. */
export function replyOfLastTurn({ lastOutcome, lastReply }: Facts): string | null {
  return lastOutcome?.replied ? lastReply : null;
}
