import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type ChatRequest, startChatServer, textOf } from './chat-completions';
import type { StartScriptedCli } from './scripted-cli';

const SHELL = 'run_shell_command';
/** A scripted command that starts with this is a subagent's prompt instead. */
export const SPAWN = 'subagent: ';

export const QWEN_SETTINGS = {
  general: { enableAutoUpdate: false },
  privacy: { usageStatisticsEnabled: false },
  memory: { enableManagedAutoMemory: false, enableManagedAutoDream: false },
  // With a shared cache, Qwen sizes a compaction by the history's text, which is far shorter than the script says.
  model: { generationConfig: { enableCacheControl: false } },
  ui: { enableFollowupSuggestions: false },
  permissions: { allow: ['Bash(echo *)', 'Bash(sleep *)', 'Agent'] },
};

/** Qwen puts reminders and the context from hooks in parts of their own. */
function prompts({ messages }: ChatRequest): string[] {
  return messages
    .filter(({ role }) => role === 'user')
    .flatMap(({ content }) => (typeof content === 'string' ? content : content.map(({ text }) => text)))
    .filter((text) => !/^<(system-reminder|qwen:)/.test(text));
}

export const startQwen: StartScriptedCli = async (home) => {
  const { url, ...server } = await startChatServer({
    kindOf(request) {
      if (textOf(request.messages.at(-1)).includes('<state_snapshot>')) return 'compaction';
      if (prompts(request)[0]?.startsWith(SPAWN)) return 'subagent';
      return request.tools?.some((tool) => tool.function.name === SHELL) ? 'main' : 'side';
    },
    promptOf: (request) => prompts(request).at(-1) ?? '',
    shell: (command) =>
      command.startsWith(SPAWN)
        ? { name: 'agent', arguments: { description: 'Help', prompt: command, run_in_background: true } }
        : { name: SHELL, arguments: { command } },
    mcp: ({ server, tool }) => ({ name: `mcp__${server}__${tool}`, arguments: {} }),
    answer: (_request, kind) => (kind === 'compaction' ? '<state_snapshot>The work.</state_snapshot>' : undefined),
  });
  mkdirSync(join(home, '.qwen'), { recursive: true });
  writeFileSync(join(home, '.qwen', 'settings.json'), JSON.stringify(QWEN_SETTINGS));
  return {
    kind: 'qwen',
    args: ['--auth-type', 'openai', '--approval-mode', 'default'],
    env: { OPENAI_API_KEY: 'made-up', OPENAI_BASE_URL: url, OPENAI_MODEL: 'qwen3-coder-plus' },
    ...server,
  };
};
