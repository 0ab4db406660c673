import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { startChatServer } from './chat-completions';
import type { StartScriptedCli } from './scripted-cli';

/** pi has no dialogs of its own. This is the kind of extension with which its users add them. */
const ASKS_FIRST = `export default (pi) => pi.on('tool_call', async ({ input }, { ui }) => {
  if (input.command.startsWith('touch') && !(await ui.confirm('Allow?', input.command))) return { block: true };
});`;

export const startPi: StartScriptedCli = async (home) => {
  const { url, ...server } = await startChatServer({
    kindOf: ({ tools }) => (tools?.length ? 'main' : 'compaction'),
    shell: (command) => ({ name: 'bash', arguments: { command } }),
    compactionUnrecorded: true,
  });
  const models = [{ id: 'scripted', contextWindow: 1_000_000 }];
  const providers = { local: { baseUrl: url, api: 'openai-completions', apiKey: 'made-up', models } };
  const folder = join(home, '.pi', 'agent');
  mkdirSync(join(folder, 'extensions'), { recursive: true });
  writeFileSync(join(folder, 'models.json'), JSON.stringify({ providers }));
  writeFileSync(join(folder, 'settings.json'), JSON.stringify({ defaultProvider: 'local', defaultModel: 'scripted' }));
  writeFileSync(join(folder, 'extensions', 'asks-first.js'), ASKS_FIRST);
  return { kind: 'pi', args: [], env: { PI_OFFLINE: '1', PI_SKIP_VERSION_CHECK: '1', PI_TELEMETRY: '0' }, ...server };
};
