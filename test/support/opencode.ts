import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { startChatServer, textOf } from './chat-completions';
import type { StartScriptedCli } from './scripted-cli';

const QUIET = 'AUTOUPDATE MODELS_FETCH DEFAULT_PLUGINS LSP_DOWNLOAD SHARE PRESENCE SESSION_INGEST CODEBASE_INDEXING';

/** As a reply's `run`, this starts a subagent. */
export const DELEGATE = 'Delegated work.';

/** For OpenCode, or a fork of it. */
export const startOpenCodeAs =
  (kind: string, config = {}, env = (_url: string) => ({})): StartScriptedCli =>
  async (home) => {
    const { url, ...server } = await startChatServer({
      kindOf({ tools, messages }) {
        if (tools?.length) return textOf(messages[1]).startsWith(DELEGATE) ? 'subagent' : 'main';
        return /title generator/i.test(textOf(messages[0])) ? 'side' : 'compaction';
      },
      promptOf: ({ messages }) =>
        textOf(messages.findLast(({ role }) => role === 'user')).replace(
          /\s*<(environment_details|system-reminder)>.*/s,
          '',
        ),
      shell: (command) =>
        command === DELEGATE
          ? { name: 'task', arguments: { prompt: DELEGATE, description: 'Help', subagent_type: 'general' } }
          : { name: 'bash', arguments: { command, description: 'Run it' } },
    });
    const models = { scripted: { limit: { context: 1_000_000, output: 8000 } } };
    const folder = join(home, '.config', kind);
    mkdirSync(folder, { recursive: true });
    writeFileSync(
      join(folder, `${kind}.json`),
      JSON.stringify({
        model: 'local/scripted',
        small_model: 'local/scripted',
        enabled_providers: ['local'],
        provider: { local: { npm: '@ai-sdk/openai-compatible', options: { baseURL: url, apiKey: 'made-up' }, models } },
        permission: { bash: { '*': 'allow', 'touch *': 'ask' } },
        ...config,
      }),
    );
    const quiet = QUIET.split(' ').map((name) => [`${kind.toUpperCase()}_DISABLE_${name}`, '1']);
    // It installs its plugin library in the background.
    return {
      kind,
      args: [],
      env: { ...Object.fromEntries(quiet), npm_config_offline: 'true', ...env(url) },
      ...server,
    };
  };

export const startOpenCode = startOpenCodeAs('opencode');
