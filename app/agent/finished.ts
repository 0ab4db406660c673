import type { Facts } from './facts';

/** Whether it has ended a turn of its own accord, and has nothing more to do. */
export function hasFinished({ lastOutcome, turn, queue, cutShort, atCap }: Facts): boolean {
  return lastOutcome?.kind === 'finished' && !turn && queue.length === 0 && !cutShort && atCap === null;
}
