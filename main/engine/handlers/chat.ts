import { NO_PROGRESS } from '../../../app/protocol/chat';
import { Refusal } from '../../../app/refusal';
import { parseKey } from '../../../app/settings/chat-values';
import { CHAT_SECRETS } from '../chat/chat-host';
import type { Handlers, Parts } from './handler';

export function chatHandlers({ context, roster }: Parts): Handlers<'chat'> {
  const { secrets } = context;
  return {
    'chat.progress': ({ agent }) => roster.find(agent).chat?.progress() ?? NO_PROGRESS,
    'chat.stop'({ agent: name }) {
      const { record, chat } = roster.find(name);
      if (!context.kinds.of(record.kind).chat)
        throw new Refusal(`${record.name} is not a chat. Interrupt it in its terminal.`);
      return chat?.routes.interrupt();
    },
    'chat.setKey': ({ key }) => secrets.set(CHAT_SECRETS, key === null ? {} : { key: parseKey(key) }),
    'chat.hasKey': () => secrets.has(CHAT_SECRETS),
  };
}
