import type { Facts } from '../agent/facts';
import type { Step } from '../agent/step';

export interface CarryOverPlan extends Step {
  readonly waits: string | null;
}

/** A carry-over types nothing and asks no model, so neither a dialog, a limit nor a cap is in its way. It ends the process, though. */
export function planCarryOver(facts: Facts): CarryOverPlan {
  if (!facts.carryOver) return { waits: null };
  const waits = facts.carryOver.interrupt ? null : obstacle(facts);
  return waits ? { waits } : { waits, action: { type: 'carry-over', request: facts.carryOver } };
}

function obstacle({ turn, compaction, box, queue }: Facts): string | null {
  if (compaction && compaction.phase !== 'announced') return 'The agent is compacting.';
  if (turn || queue[0]?.status === 'sending') return 'A turn is running.';
  return box.value === 'draft' ? 'There is a draft in the input box, which would be lost.' : null;
}
