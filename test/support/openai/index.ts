import { onTestFinished } from 'vitest';
import { startTestEngine } from '../test-engine';
import { startResponsesApi } from './server';

/** A real engine, and the way to make chats in it, each with a scripted server of its own. */
export async function startChats() {
  const engine = await startTestEngine();

  async function chat(settings: Record<string, string> = {}, params: Parameters<typeof engine.create>[0] = {}) {
    const api = await startResponsesApi();
    onTestFinished(api.close);
    const agent = await engine.create({ kind: 'openai', ...params, env: { ...api.env, ...params.env } });
    for (const [key, value] of Object.entries(settings)) await agent.set(key, value);
    const settled = () =>
      agent.until(({ state, queue }) => !/starting|working|compacting/.test(state) && !queue.length);
    return {
      ...agent,
      api,
      settled,
      /** Sends a message and waits for its turn to end, however it does. */
      ask: (text: string) => agent.send(text).then(settled),
      progress: () => engine.call('chat.progress', { agent: agent.id }),
      compact: () => engine.call('compaction.request', { agent: agent.id }),
    };
  }
  return { engine, chat };
}

export const never = new Promise(() => {});
