import type { AgentEvent } from './events';
import type { Facts } from './facts';

/** The facts that end with a conversation. */
export const forgotten = { context: null, cache: null, compacted: null, lastReply: null, notes: [] };

/** Which conversation the pane shows, and its size. */
export function reduceConversation(facts: Facts, event: AgentEvent): Partial<Facts> | undefined {
  const { conversation, context, compacted } = facts;
  switch (event.type) {
    case 'launched':
      return event.resumed ? undefined : { ...forgotten, conversation: null };
    case 'duplicated':
      return { hadConversation: true };
    case 'conversation': {
      const { id, transcript, at, used = false } = event;
      if (id !== conversation?.id) {
        return { ...forgotten, hadConversation: true, conversation: { id, transcript, since: at, used } };
      }
      return { conversation: { ...conversation, transcript: transcript ?? conversation.transcript } };
    }
    case 'model': {
      const known = facts.model?.name === event.name ? facts.model : null;
      const window = event.window ?? known?.window ?? null;
      const id = event.id ?? event.name;
      return { model: { name: event.name, id, window, ceiling: event.ceiling ?? known?.ceiling ?? null } };
    }
    case 'cache': {
      const { lifetime, expiresAt, estimated, at } = event;
      return at < (facts.cache?.at ?? 0) ? undefined : { cache: { lifetime, expiresAt, estimated, at } };
    }
    case 'restarted':
      return { notes: [...facts.notes, { at: event.at, kind: 'restarted', text: event.text }] };
    case 'reminded':
      return { remindedOf: event.expiry };
    case 'context': {
      const { tokens, estimated, at } = event;
      const measured = estimated ? null : tokens;
      if (at < (context?.at ?? 0) || (measured !== null && compacted && at <= compacted.at)) return undefined;
      if (measured === null) return { context: { tokens, estimated, at } };
      return {
        context: { tokens, estimated, at },
        conversation: conversation && { ...conversation, used: true },
        compacted: compacted && { at: compacted.at, floor: Math.min(compacted.floor ?? measured, measured) },
      };
    }
    case 'compacted': {
      const { after, at } = event;
      if (compacted && at <= compacted.at) return undefined;
      // The first request after it may have been read already, from another source.
      if (context && context.at > at) return { compacted: { at, floor: context.estimated ? null : context.tokens } };
      return { compacted: { at, floor: null }, context: { tokens: after, estimated: true, at } };
    }
    default:
      return undefined;
  }
}
