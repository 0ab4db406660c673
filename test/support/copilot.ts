import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { startChatServer, textOf } from './chat-completions';
import type { StartScriptedCli } from './scripted-cli';

/** As a scripted command, it lists the project, before which no hook runs. */
export const READ = 'read the project';

export const startCopilot: StartScriptedCli = async (home, folders) => {
  const { url, ...server } = await startChatServer({
    kindOf({ tools, messages }) {
      if (textOf(messages.at(-1)).startsWith('Please create a detailed summary')) return 'compaction';
      return tools?.length ? 'main' : 'side';
    },
    promptOf: ({ messages }) =>
      messages.flatMap((message) => /^<current_datetime>.*?\n\n(.*)/s.exec(textOf(message))?.[1] ?? []).at(-1) ?? '',
    shell: (command) =>
      command === READ
        ? { name: 'view', arguments: { path: folders[0] } }
        : { name: 'bash', arguments: { command, description: 'Run it' } },
    mcp: ({ server, tool }) => ({ name: `${server}-${tool}`, arguments: {} }),
  });
  mkdirSync(join(home, '.copilot'), { recursive: true });
  writeFileSync(join(home, '.copilot', 'config.json'), JSON.stringify({ trustedFolders: folders }));
  const env = {
    COPILOT_OFFLINE: 'true',
    COPILOT_PROVIDER_BASE_URL: url,
    COPILOT_MODEL: 'scripted',
    COPILOT_PROVIDER_MAX_PROMPT_TOKENS: '1000000',
  };
  return { kind: 'copilot', args: ['--allow-tool=shell(sleep)'], env, ...server };
};
