/**
 * Every request of this process, shown or not. A fork announces its copies too, which are older than their conversation
 * and never under way. A quick request may not be heard of while it is under way either.
 */
export function reportSpend(api, report) {
  const startedAt = Date.now();
  const underWay = new Set();
  api.event.on('message.updated', ({ properties: { info } }) => {
    if (info.role !== 'assistant') return;
    const isNew = info.time.created >= Math.max(startedAt, api.state.session.get(info.sessionID)?.time.created);
    if (!info.time.completed) underWay.add(info.id);
    else if (underWay.delete(info.id) || isNew) report({ type: 'request', message: info, at: info.time.completed });
  });
}
