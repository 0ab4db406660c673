// Turns one OpenCode conversation, which lives in a database and is edited in place, into reports of what is settled.

/** `news` gives the reports since its last call, or null while the conversation's past is still being fetched. */
export function transcriber(api, session) {
  const told = new Set();
  let past = null;
  let failure = null;
  let undone = false;
  /** Whether the latest compaction is the CLI's own, and the size that the latest request measured. */
  let automatic = false;
  let size = null;
  let lastStep = null;

  // The interface holds only the newest hundred messages.
  api.client.session
    .messages({ sessionID: session })
    .catch(() => ({}))
    .then(({ data }) => {
      past = data ?? [];
    });
  const stops = [
    api.event.on('session.error', ({ properties: { sessionID, error } }) => {
      if (sessionID === session) failure = error;
    }),
    api.event.on('message.removed', ({ properties: { sessionID } }) => {
      undone ||= sessionID === session;
    }),
  ];

  function* once(id, fields) {
    if (told.has(id)) return;
    told.add(id);
    yield { id, session, ...fields };
  }

  function* ofPrompt({ id, time }, parts, follows) {
    const compaction = parts.find(({ type }) => type === 'compaction');
    const words = parts.filter(({ type, synthetic, ignored }) => type === 'text' && !synthetic && !ignored);
    const at = time.created;
    if (compaction) {
      automatic = compaction.auto;
      yield* once(id, { type: 'compacting', automatic, follows, at });
    } else if (words.length > 0) {
      yield* once(id, { type: 'prompt', text: words.map(({ text }) => text).join('\n'), follows, at });
    }
  }

  function* ofReply(message, parts) {
    const { id, time, summary, providerID, modelID, tokens } = message;
    const texts = parts.filter(({ type, synthetic }) => type === 'text' && !synthetic);
    for (const part of summary ? [] : parts) {
      const { status, input, output, error, time: ran } = part.state ?? {};
      if (texts.includes(part) && (part.time?.end || time.completed)) {
        yield* once(part.id, { type: 'text', text: part.text, at: part.time?.end ?? time.completed });
      } else if (part.type === 'tool' && status !== 'pending') {
        const call = part.callID;
        yield* once(part.id, { type: 'call', call, tool: part.tool, input, at: ran.start });
        if (status === 'running') continue;
        const failed = status === 'error';
        yield* once(`${part.id} result`, { type: 'result', call, failed, text: error ?? output, at: ran.end });
      }
    }
    if (!time.completed) return;

    const text = texts.map((part) => part.text).join('\n');
    failure = null;
    if (summary) {
      yield* once(id, { type: 'compacted', error: message.error, text, automatic, before: size, at: time.completed });
      size = null;
      return;
    }
    size = tokens.total || size;
    lastStep = { message, text };
    const limit = api.state.provider.find((each) => each.id === providerID)?.models[modelID]?.limit;
    yield* once(id, { type: 'step', message, limit, compaction: api.state.config.compaction, at: time.created });
  }

  function* ofMessages(messages, partsOf) {
    for (const [index, message] of messages.entries()) {
      if (told.has(message.id)) continue;
      // The first of a list that is still loading does have something before it.
      const follows = messages[index - 1]?.id ?? (told.size === 0 || undone ? session : `before ${message.id}`);
      yield* (message.role === 'user' ? ofPrompt : ofReply)(message, partsOf(message, index), follows);
    }
  }

  /** The CLI says that it is idle just before it completes a reply that failed. */
  function* ofEnd(messages) {
    const newest = messages.at(-1);
    if (newest?.role === 'assistant' && !newest.time.completed) return;
    if (failure && newest?.role === 'user') {
      yield* once(`${newest.id} end`, { type: 'ended', error: failure, text: '' });
    } else if (lastStep) {
      const { id, error, finish, time } = lastStep.message;
      // A turn that ends on a tool call was stopped by a refusal of it.
      const refused = finish === 'tool-calls';
      yield* once(`${id} end`, { type: 'ended', error, refused, text: lastStep.text, at: time.completed });
    }
  }

  function news(working) {
    if (!past) return null;
    const fetched = past.splice(0);
    const messages = api.state.session.messages(session);
    return [
      ...ofMessages(
        fetched.map(({ info }) => info),
        (_message, index) => fetched[index].parts,
      ),
      ...ofMessages(messages, ({ id }) => api.state.part(id)),
      ...(working ? [] : ofEnd(messages)),
    ];
  }

  return {
    news,
    stop() {
      for (const stop of stops) stop();
    },
  };
}
