// Carries out the orders that OpenCode's server passes on to its interface: see opencode-client.mjs.
import { writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { launchPath } from './bridge.mjs';

const PREFIX = 'bellows ';

/** `busy` holds the ids of the conversations that are at work. */
export function obey(api, busy, shown) {
  const handlers = handlersFor(api, busy, shown);
  api.event.on('tui.command.execute', ({ properties: { command } }) => {
    const order = command?.startsWith(PREFIX) && JSON.parse(command.slice(PREFIX.length));
    // A server of the user's own may have several interfaces attached, and tells them all.
    if (order && resolve(order.folder) === resolve(launchPath()) && Date.now() < order.until)
      handlers[order.type](order);
  });
  const { baseUrl: url, headers } = api.client.client.getConfig();
  const server = { pid: process.pid, url, headers: Object.fromEntries(new Headers(headers)) };
  writeFileSync(launchPath('server.json'), JSON.stringify(server), { mode: 0o600 });
}

/** The interface's own commands use the model and agent that it shows. */
function handlersFor(api, busy, shown) {
  return {
    message({ text }) {
      const box = api.renderer.currentFocusedEditor;
      // The user may have begun something since Bellows looked. The only status that the box has is shell mode.
      if (api.ui.dialog.open || box?.traits.role !== 'prompt' || box.traits.status || box.plainText !== '') return;
      box.insertText(text);
      api.keymap.dispatchCommand('prompt.submit');
    },
    compact() {
      if (api.ui.dialog.open || busy.size > 0) return;
      withdrawIfCutShort(api, shown()?.id);
      api.keymap.dispatchCommand('session.compact');
    },
  };
}

/** A compaction that failed or was cancelled would run again at the next prompt, which then would get no answer. */
function withdrawIfCutShort({ event, client }, sessionID) {
  const since = Date.now();
  const stop = event.on('session.idle', async ({ properties }) => {
    if (properties.sessionID !== sessionID) return;
    const { data } = await client.session.messages({ sessionID, limit: 1 }).catch(() => ({}));
    const { id, parentID, summary, error, time } = data?.[0]?.info ?? {};
    // It says that it is idle once more, when the reply is complete.
    if (summary === true && !time.completed) return;
    stop();
    if (summary !== true || !error || time.created < since) return;
    for (const messageID of [parentID, id])
      await client.session.deleteMessage({ sessionID, messageID }).catch(() => {});
  });
}
