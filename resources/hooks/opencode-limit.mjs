// Makes OpenCode compact at Bellows' threshold. After each step it compares the context with the model's input limit,
// less some room. That limit is lowered only for a step that calls a tool: after a turn's last step, the CLI would
// compact with no notice and then prompt itself. The model's window is left alone.

/** What the CLI sets aside for a reply, and for a summary. */
const REPLY_ROOM = 32_000;
const SUMMARY_ROOM = 20_000;

/** Gives the hooks that do it, at most `perTurn` times in a turn. */
export function midTurnLimit({ threshold, perTurn = Number.POSITIVE_INFINITY }) {
  /** By conversation: its model's limits, its compactions in this turn, and the size that the latest one left. */
  const turns = new Map();
  /** The input limit that each lowered model had. */
  const lowered = new Map();
  let config;

  function lower({ sessionID }) {
    const { limit, compactions, left } = turns.get(sessionID) ?? {};
    // Where compacting cannot get below the threshold, it would follow every step.
    if (!limit?.context || lowered.has(limit) || compactions >= perTurn || left === null || left >= threshold) return;
    const reply = Math.min(limit.output, REPLY_ROOM) || REPLY_ROOM;
    const room = config?.compaction?.reserved ?? Math.min(SUMMARY_ROOM, reply);
    lowered.set(limit, limit.input);
    limit.input = Math.min(threshold + room, limit.input || limit.context - reply + room);
  }

  function restore() {
    for (const [limit, input] of lowered) limit.input = input;
    lowered.clear();
  }

  const note = (session, fields) =>
    void turns.set(session, { compactions: 0, left: 0, ...turns.get(session), ...fields });
  return {
    config(loaded) {
      config = loaded;
    },
    'chat.message'({ sessionID }) {
      restore();
      turns.delete(sessionID);
    },
    'experimental.chat.messages.transform': restore,
    'chat.params': ({ sessionID, agent, model }) => agent === 'title' || note(sessionID, { limit: model.limit }),
    'tool.execute.before': lower,
    // A subagent's steps have restored it meanwhile.
    'tool.execute.after': lower,
    'experimental.session.compacting': ({ sessionID }) =>
      note(sessionID, { compactions: (turns.get(sessionID)?.compactions ?? 0) + 1, left: null }),
    event({ event: { type, properties } }) {
      if (type !== 'message.updated') return;
      const { sessionID, summary, tokens } = properties.info;
      if (turns.get(sessionID)?.left === null && !summary && tokens?.total) note(sessionID, { left: tokens.total });
    },
  };
}
