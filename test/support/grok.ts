import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { stringify } from 'smol-toml';
import { startChatServer, textOf } from './chat-completions';
import type { StartScriptedCli } from './scripted-cli';

const SHELL = 'run_terminal_command';
/** Grok asks again for a summary that is too short. */
const SUMMARY = `<summary>${'The work so far. '.repeat(60)}</summary>`;

export const startGrok: StartScriptedCli = async (home) => {
  const { url, ...server } = await startChatServer({
    kindOf({ tools, messages }) {
      if (textOf(messages.at(-1)).startsWith('Your task is to produce a faithful')) return 'compaction';
      return tools?.some((tool) => tool.function.name === SHELL) ? 'main' : 'side';
    },
    promptOf: ({ messages }) =>
      messages.flatMap((message) => /^<user_query>\n(.*?)\n<\/user_query>/s.exec(textOf(message))?.[1] ?? []).at(-1) ??
      '',
    shell: (command) => ({ name: SHELL, arguments: { command, description: 'Run it' } }),
    spawn: (prompt) => ({ name: 'spawn_subagent', arguments: { prompt, description: 'Help', background: false } }),
    mcp: ({ server, tool }) => ({ name: 'use_tool', arguments: { tool_name: `${server}__${tool}`, tool_input: {} } }),
    answer: (_request, kind) => (kind === 'compaction' ? SUMMARY : undefined),
    compactionUnrecorded: true,
  });
  const config = {
    cli: { auto_update: false },
    features: {
      telemetry: false,
      remote_fetch: false,
      title_refresh: false,
      turn_summary: false,
      session_recap: false,
      two_pass_compaction: false,
    },
    permission: { ask: ['Bash(touch *)'] },
    models: { default: 'scripted' },
    model: { scripted: { model: 'scripted', base_url: url, api_key: 'made-up', context_window: 500_000 } },
  };
  mkdirSync(join(home, '.grok'), { recursive: true });
  writeFileSync(join(home, '.grok', 'config.toml'), stringify(config));
  return { kind: 'grok', args: [], env: { DISABLE_ERROR_REPORTING: '1', GROK_CHANGELOG_OFFLINE: '1' }, ...server };
};
