// Carries out Bellows' orders inside OpenCode. `busy` holds the ids of the conversations that are at work.

/** The interface's own commands use the model and agent that it shows, which a call to the server would not. */
export function ordersFor(api, busy, shown) {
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
    interrupt() {
      for (const sessionID of busy) void api.client.session.abort({ sessionID });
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
