import type { Handlers, Parts } from './handler';

export function conversationHandlers(_parts: Parts): Handlers<'conversation'> {
  return {};
}
