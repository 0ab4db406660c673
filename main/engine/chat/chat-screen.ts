import { chatScreen } from '../../../app/conversation/as-text';
import { rowsOf, withNotes } from '../../../app/conversation/rows';
import { NO_PROGRESS } from '../../../app/protocol/chat';
import { openConversation } from '../../conversation/conversation';
import type { Agent } from '../agent/agent';
import type { Context } from '../context';

/** The end of a chat's conversation, which stands in for the screen that it does not have. */
export async function screenOfChat({ machine, kinds }: Context, agent: Agent): Promise<string> {
  const { entries } = kinds.of(agent.record.kind);
  const path = agent.facts.conversation?.transcript;
  if (!entries || !path) return '';
  const page = await openConversation(machine, entries, [{ path, length: null }]).before();
  const { compactions, notes, state } = agent.view;
  const rows = withNotes(rowsOf(page.entries, compactions), notes, { first: page.from === 0, last: true });
  return chatScreen(rows, state === 'compacting', agent.chat?.progress() ?? NO_PROGRESS, agent.pane.size.rows);
}
