import type { AgentEvent } from '../agent/events';
import type { Facts, Message } from '../agent/facts';
import { isPromptOf, isSlashCommand } from './message-text';

/** File times come from a coarser clock than ours, and can fall just before the write that caused them. */
const CLOCK_SLACK = 20;

/** The messages that wait for the agent. Only the first is ever typed, and it leaves once the CLI has it. */
export function reduceQueue({ queue }: Facts, event: AgentEvent): Partial<Facts> | undefined {
  const without = (id: string): Partial<Facts> => ({ queue: queue.filter((message) => message.id !== id) });
  const [first] = queue;
  const typed = first && first.status !== 'queued' && event.at >= first.at - CLOCK_SLACK ? first : undefined;

  switch (event.type) {
    case 'message-queued':
      return { queue: [...queue, { id: event.id, text: event.text, status: 'queued', at: event.at }] };
    case 'message-marked':
      return { queue: queue.map((message) => (message.id === event.id ? mark(message, event) : message)) };
    case 'message-edited':
      return { queue: queue.map((message) => (message.id === event.id ? { ...message, text: event.text } : message)) };
    case 'message-removed':
      return without(event.id);
    case 'prompt':
      if (!typed || !(isSlashCommand(typed.text) || isPromptOf(event.text, typed.text))) return undefined;
      return event.unstored ? { queue: [{ ...typed, accepted: true }, ...queue.slice(1)] } : without(typed.id);
    case 'turn-ended':
      return typed?.accepted && typed.status === 'sending' ? without(typed.id) : undefined;
    case 'prompt-refused': {
      const { id, text, kept, at } = event;
      if (!typed || !isPromptOf(text, typed.text)) {
        return kept ? undefined : { queue: [...queue, { id, text, status: 'queued', at }] };
      }
      return kept ? without(typed.id) : { queue: [{ ...typed, status: 'queued' }, ...queue.slice(1)] };
    }
    case 'compaction-started':
      return typed && isSlashCommand(typed.text) && event.cause === 'command' ? without(typed.id) : undefined;
    case 'launching':
    case 'exited':
      return first?.status === 'sending'
        ? { queue: [{ ...first, status: 'unconfirmed' }, ...queue.slice(1)] }
        : undefined;
    default:
      return undefined;
  }
}

function mark(message: Message, { status, at }: Pick<Message, 'status' | 'at'>): Message {
  return { ...message, status, accepted: undefined, at: status === 'unconfirmed' ? message.at : at };
}
