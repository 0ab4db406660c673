import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { startChatServer, textOf } from './chat-completions';
import type { StartScriptedCli } from './scripted-cli';

const PROVIDER = 'openai-compatible';

export const startCline: StartScriptedCli = async (home) => {
  const { url, ...server } = await startChatServer({
    kindOf({ tools, messages }) {
      if (textOf(messages[0]).startsWith('Summarize the provided coding session')) return 'compaction';
      return tools?.length ? 'main' : 'side';
    },
    // Cline approves every tool or none, so its question to the user stands in for a permission.
    shell: (command, approve) =>
      approve
        ? { name: 'ask_question', arguments: { question: `May I ${command}?`, options: ['Yes', 'No'] } }
        : { name: 'run_commands', arguments: { commands: [command] } },
    spawn: (task) => ({ name: 'spawn_agent', arguments: { systemPrompt: 'Help.', task } }),
    mcp: ({ server, tool }) => ({ name: `${server}__${tool}`, arguments: {} }),
    contextIsInput: true,
  });
  const settings = { provider: PROVIDER, apiKey: 'made-up', model: 'scripted', baseUrl: url };
  const providers = { [PROVIDER]: { settings, updatedAt: new Date().toISOString(), tokenSource: 'manual' } };
  const folder = join(home, '.cline', 'data', 'settings');
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, 'providers.json'), JSON.stringify({ version: 1, lastUsedProvider: PROVIDER, providers }));
  const env = {
    CLINE_TELEMETRY_DISABLED: '1',
    CLINE_NO_AUTO_UPDATE: '1',
    CLINE_DISABLE_CLINE_PASS_NOTICE: '1',
    // No setting stops it from fetching a list of models. The scripted server opens no tunnel.
    HTTPS_PROXY: new URL(url).origin,
  };
  return { kind: 'cline', args: [], env, ...server };
};
