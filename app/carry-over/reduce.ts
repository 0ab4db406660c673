import { forgotten } from '../agent/conversation';
import type { AgentEvent } from '../agent/events';
import { type Facts, isHistory } from '../agent/facts';

/** A move to a new conversation, from the request to the moment that its summary has gone. */
export function reduceCarryOver(facts: Facts, event: AgentEvent): Partial<Facts> | undefined {
  const { summary } = facts;
  switch (event.type) {
    case 'carry-over-requested':
      return { carryOver: event.request };
    case 'exited':
      // It would start the agent that the user has just stopped, or archived.
      return event.reason === null ? { carryOver: null } : undefined;
    case 'carried-over': {
      const { at, text, lineage, shelvedArgs } = event;
      const done = {
        at,
        startedAt: at,
        trigger: 'manual',
        before: facts.context?.tokens ?? null,
        after: null,
      } as const;
      return {
        ...forgotten,
        conversation: null,
        model: null,
        error: null,
        cutShort: false,
        unread: false,
        atCap: null,
        carryOver: null,
        compactionRequested: null,
        compactionSkipped: false,
        compactionFailure: null,
        compactions: [...facts.compactions, { ...done, carryOver: true, cacheLifetime: facts.cache?.lifetime ?? null }],
        summary: { text, sent: false },
        lineage,
        shelvedArgs,
      };
    }
    case 'summary-edited':
      return { summary: event.text === '' ? null : { text: event.text, sent: summary?.sent ?? false } };
    case 'summary-sent':
      return summary ? { summary: { ...summary, sent: true } } : undefined;
    case 'prompt':
      // It waits until the CLI has stored the message that carried it, so that no crash or refusal loses it.
      return summary?.sent && !event.unstored && !isHistory(facts, event.at) ? { summary: null } : undefined;
    case 'conversation':
      return facts.conversation?.used && event.id !== facts.conversation.id ? { lineage: null } : undefined;
    default:
      return undefined;
  }
}
