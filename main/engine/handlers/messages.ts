import { randomUUID } from 'node:crypto';
import { checkMessage } from '../../../app/queue/message-text';
import { Refusal } from '../../../app/refusal';
import type { Adapter } from '../../agents/adapter';
import type { Agent } from '../agent/agent';
import type { Handlers, Parts } from './handler';

/** A script that sends in a loop is stopped before the queue, which every client is sent whole, slows them all. */
const LONGEST_QUEUE = 1000;

/** The text as it will be typed, if this kind of agent can be sent it. */
export function messageFor(adapter: Adapter, typed: string): string {
  if (!adapter.typing) {
    throw new Refusal(`Bellows cannot tell when it is safe to type into a ${adapter.kind} pane. Use bellows keys.`);
  }
  const text = checkMessage(typed);
  if (/^\/compact\s/.test(text)) checkInstructions(adapter);
  return text;
}

export function checkInstructions({ title, capabilities }: Adapter): void {
  if (capabilities.instructions) return;
  throw new Refusal(
    `${title} takes no instructions for compacting. Leave them out, or carry over to a new conversation.`,
  );
}

function checkRoom({ facts, record }: Agent): void {
  if (facts.queue.length < LONGEST_QUEUE) return;
  throw new Refusal(`${record.name} has ${LONGEST_QUEUE} messages waiting. Send more once it has taken some.`);
}

export async function queueMessage(agent: Agent, text: string): Promise<void> {
  checkRoom(agent);
  await storeMessage(agent, text, randomUUID());
}

/** Queues it however long the queue is. A message that cannot be stored is not accepted. */
export async function storeMessage(agent: Agent, text: string, id: string): Promise<void> {
  agent.tell({ type: 'message-queued', id, text });
  try {
    await agent.save();
  } catch (error) {
    agent.tell({ type: 'message-removed', id });
    throw error;
  }
}

export function messageHandlers({ context, roster }: Parts): Handlers<'messages'> {
  const statusOf = (agent: Agent, id: string): string | undefined =>
    agent.facts.queue.find((message) => message.id === id)?.status;

  return {
    'messages.send'({ agent: name, text }) {
      const agent = roster.findActive(name);
      return queueMessage(agent, messageFor(context.kinds.of(agent.record.kind), text));
    },
    async 'messages.broadcast'({ agents, text }) {
      const letters = [...new Set(agents.map((name) => roster.findActive(name)))].map((agent) => ({
        agent,
        text: messageFor(context.kinds.of(agent.record.kind), text),
      }));
      for (const { agent } of letters) checkRoom(agent);
      await Promise.all(letters.map((letter) => queueMessage(letter.agent, letter.text)));
      return letters.map(({ agent }) => agent.record.name);
    },
    'messages.edit'({ agent: name, id, text }) {
      const agent = roster.findActive(name);
      if (statusOf(agent, id) !== 'queued') throw new Refusal('That message has already been sent.');
      agent.tell({ type: 'message-edited', id, text: messageFor(context.kinds.of(agent.record.kind), text) });
      return agent.save();
    },
    'messages.withdraw'({ agent: name, id }) {
      const agent = roster.find(name);
      if ((statusOf(agent, id) ?? 'sending') === 'sending') throw new Refusal('That message has already been sent.');
      agent.tell({ type: 'message-removed', id });
      return agent.save();
    },
    'messages.resend'({ agent: name, id }) {
      const agent = roster.findActive(name);
      if (statusOf(agent, id) !== 'unconfirmed') throw new Refusal('Only an unconfirmed message can be sent again.');
      agent.tell({ type: 'message-marked', id, status: 'queued' });
      return agent.save();
    },
  };
}
