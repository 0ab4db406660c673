import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { stringify } from 'smol-toml';
import { startChatServer, textOf } from './chat-completions';
import type { ScriptedCli } from './scripted-cli';

/** As a scripted command, it starts a subagent in the background. */
export const SUBAGENT = 'start a subagent';

export async function startKimi(home: string, _folders: string[], window = 1_000_000): Promise<ScriptedCli> {
  const { url, ...server } = await startChatServer({
    kindOf({ tools, messages }) {
      if (textOf(messages.at(-1)).startsWith('You are about to run out of context')) return 'compaction';
      if (messages.some((message) => textOf(message).includes('You are running as a subagent'))) return 'subagent';
      return tools?.length ? 'main' : 'side';
    },
    promptOf: ({ messages }) =>
      textOf(messages.findLast((message) => message.role === 'user' && !textOf(message).startsWith('<system-'))),
    shell: (command) =>
      command === SUBAGENT
        ? { name: 'Agent', arguments: { description: 'Look', prompt: 'Look around', run_in_background: true } }
        : { name: 'Bash', arguments: { command, description: 'Run it' } },
  });
  const config = {
    default_model: 'alias',
    providers: { scripted: { type: 'openai', base_url: url, api_key: 'made-up' } },
    models: { alias: { provider: 'scripted', model: 'scripted', max_context_size: window } },
    permission: { rules: ['Bash(echo *)', 'Bash(sleep *)'].map((pattern) => ({ decision: 'allow', pattern })) },
  };
  mkdirSync(join(home, '.kimi-code'), { recursive: true });
  writeFileSync(join(home, '.kimi-code', 'config.toml'), stringify(config));
  const env = {
    KIMI_DISABLE_TELEMETRY: '1',
    KIMI_CODE_NO_AUTO_UPDATE: '1',
    KIMI_CODE_MODEL_CATALOG_REFRESH_ON_START: '0',
    KIMI_CODE_TRUST_WORKSPACE: '1',
  };
  return { kind: 'kimi', args: [], env, ...server };
}
