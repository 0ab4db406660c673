import type { Facts, Message } from '../agent/facts';
import { recordAt, type Step } from '../agent/step';
import type { Obstacle } from '../agent/typing-safety';
import { SECOND } from '../quantities';
import { isSlashCommand } from './message-text';

/** How long an idle CLI has to acknowledge a message. */
const ANSWER_WITHIN = 15 * SECOND;
/** A slash command has no acknowledgement but that it has left the input box. */
const COMMAND_LEAVES_WITHIN = 2 * SECOND;

export interface DeliveryPlan extends Step {
  readonly waits: string | null;
}

export function planDelivery(facts: Facts, obstacle: Obstacle | null, now: number): DeliveryPlan {
  const [first] = facts.queue;
  switch (first?.status) {
    case undefined:
      return { waits: null };
    case 'unconfirmed':
      return { waits: 'The CLI never confirmed this message. Check the conversation, then resend or discard it.' };
    case 'sending':
      return { waits: null, ...awaitAnswer(facts, first, now) };
    case 'queued':
      if (obstacle) return { waits: obstacle.reason, wakeAt: obstacle.until };
      return { waits: null, action: { type: 'deliver', id: first.id } };
  }
}

function awaitAnswer(facts: Facts, { id, text, at }: Message, now: number): Step {
  if (isSlashCommand(text) && facts.box.value !== 'draft') {
    return recordAt(at + COMMAND_LEAVES_WITHIN, { type: 'message-removed', id, at: now });
  }
  // A CLI may compact, for as long as that takes, before it reports the prompt.
  const deadline = facts.turn ? null : Math.max(at, facts.lastSettledAt) + ANSWER_WITHIN;
  return recordAt(deadline, { type: 'message-marked', id, status: 'unconfirmed', at: now });
}
