// Runs inside the server of OpenCode or Kilo, for one launch: see main/agents/opencode/launch.ts.
import { ask, launchFile, ownsLaunch } from './bridge.mjs';
import { midTurnLimit } from './opencode-limit.mjs';

/** The interface shows a toast of its own, with no reason, when a prompt fails. */
const AFTER_ITS_TOAST = 500;
/** A cap lets these through, so that a capped agent can still be compacted. */
const EXEMPT = ['title', 'compaction'];

async function server({ client }) {
  if (!ownsLaunch()) return {};
  const { withheld, limit } = launchFile('plugin.json');
  // The server is a thread with its own copy of the environment, and starts every command, formatter and MCP server.
  for (const name of withheld) delete process.env[name];
  const limiting = limit ? midTurnLimit(limit) : {};
  return {
    ...limiting,
    async 'chat.message'(input, { parts }) {
      limiting['chat.message']?.(input);
      await checkPrompt(client, input.sessionID, parts);
    },
    async 'chat.params'(input) {
      limiting['chat.params']?.(input);
      const { stop } = EXEMPT.includes(input.agent) ? {} : await ask('step', {});
      if (!stop) return;
      await client.session.abort({ path: { id: input.sessionID } });
      refuse(client, stop);
    },
  };
}

/** Stops a prompt at a cap, or puts a waiting summary ahead of it. */
async function checkPrompt(client, id, parts) {
  const words = parts.filter(({ type, synthetic }) => type === 'text' && !synthetic);
  if (words.length === 0 || (await client.session.get({ path: { id } })).data?.parentID) return;
  const { stop, context } = await ask('prompt', { text: words.map(({ text }) => text).join('\n') });
  if (stop) refuse(client, stop);
  // Parts are read back in the order of their ids.
  if (context) parts.unshift({ ...words[0], id: words[0].id.slice(0, -1), text: context, synthetic: true });
}

function refuse(client, message) {
  setTimeout(() => client.tui.showToast({ body: { message, variant: 'warning' } }).catch(() => {}), AFTER_ITS_TOAST);
  throw new Error(message);
}

export default { id: 'bellows', server };
