import type { Facts } from '../agent/facts';
import type { Step } from '../agent/step';
import { type Obstacle, userTyping } from '../agent/typing-safety';

export interface CarryOverPlan extends Step {
  readonly waits: string | null;
}

/** A carry-over types nothing and asks no model, so neither a dialog, a limit nor a cap is in its way. It ends the process, though. */
export function planCarryOver(facts: Facts, now: number): CarryOverPlan {
  if (!facts.carryOver) return { waits: null };
  // A box that has just been emptied may hold a prompt that no source has reported yet.
  const obstacle = facts.carryOver.interrupt ? null : (workToLose(facts) ?? userTyping(facts, now));
  if (obstacle) return { waits: obstacle.reason, wakeAt: obstacle.until };
  return { waits: null, action: { type: 'carry-over', request: facts.carryOver } };
}

function workToLose({ turn, compaction, box, queue }: Facts): Obstacle | null {
  if (compaction && compaction.phase !== 'announced') return { reason: 'The agent is compacting.' };
  if (turn || queue[0]?.status === 'sending') return { reason: 'A turn is running.' };
  return box.value === 'draft' ? { reason: 'There is a draft in the input box, which would be lost.' } : null;
}
