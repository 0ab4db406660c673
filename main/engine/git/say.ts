import { cleanMessage } from '../../../app/queue/message-text';
import type { Agent } from '../agent/agent';
import type { Context } from '../context';
import { messageFor, queueMessage } from '../handlers/messages';

/** For what the user sends by a click. A CLI that has no queue gets it in its input box now, and no Enter. */
export async function say({ kinds }: Context, agent: Agent, text: string): Promise<void> {
  const adapter = kinds.of(agent.record.kind);
  await (adapter.byHand
    ? agent.life.runErrand({ paste: cleanMessage(text) })
    : queueMessage(agent, messageFor(adapter, text)));
}
