import { onTestFinished } from 'vitest';
import { KEY, startResponsesApi } from '../../support/openai/server';
import { withRepository } from './with-repository';

/** Chats start no process, so they are the quick way to try what joins agents. All share one scripted server. */
export async function withChats() {
  const engine = await withRepository();
  const api = await startResponsesApi();
  onTestFinished(api.close);
  await engine.call('chat.setKey', { key: KEY });
  await engine.set('chat.address', api.address);
  const chat = (name: string, params = {}) => engine.inWorktree(name, { kind: 'openai', args: [], ...params });
  return { ...engine, api, chat };
}
