import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { startChatServer, textOf } from './chat-completions';
import type { ScriptedCli } from './scripted-cli';

/** No setting stops Continue from asking its maker for the latest version. */
const LOOPBACK_ONLY = `const { fetch } = globalThis;
globalThis.fetch = (url, ...rest) =>
  String(url).startsWith('https:') ? Promise.reject(new Error('Offline')) : fetch(url, ...rest);`;

export async function startContinue(home: string, _folders: string[], contextLength = 1_000_000): Promise<ScriptedCli> {
  const { url, ...server } = await startChatServer({
    kindOf({ tools, messages }) {
      if (textOf(messages.at(-1)).startsWith('Please provide a concise summary')) return 'compaction';
      return tools?.length ? 'main' : 'side';
    },
    // A compaction shows as a change in the first message, so no two summaries may be the same.
    answer: (_request, kind) => (kind === 'compaction' ? `Summary ${server.requests.length}.` : undefined),
    mcp: ({ tool }) => ({ name: tool, arguments: {} }),
    // A permission is given to a whole tool, so the command that asks goes to another.
    shell: (command, approve) =>
      approve
        ? { name: 'Write', arguments: { filepath: command.split(' ').at(-1), content: command } }
        : { name: 'Bash', arguments: { command } },
  });
  const model = {
    name: 'scripted',
    provider: 'openai',
    model: 'scripted',
    apiBase: url,
    apiKey: 'made-up',
    roles: ['chat'],
    capabilities: ['tool_use'],
    defaultCompletionOptions: { contextLength, maxTokens: 1000 },
  };
  const [config, offline] = ['config.yaml', 'offline.cjs'].map((name) => join(home, '.continue', name));
  mkdirSync(join(home, '.continue'), { recursive: true });
  writeFileSync(config, JSON.stringify({ name: 'scripted', version: '1.0.0', schema: 'v1', models: [model] }));
  writeFileSync(offline, LOOPBACK_ONLY);
  return {
    kind: 'cn',
    args: ['--config', config, '--allow', 'Bash'],
    env: { CONTINUE_CLI_ENABLE_TELEMETRY: '0', CONTINUE_METRICS_ENABLED: '0', NODE_OPTIONS: `--require "${offline}"` },
    ...server,
  };
}
