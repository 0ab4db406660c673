// Runs inside the terminal interface of OpenCode or Kilo, for one launch. Only there is it known which conversation the
// pane shows, and which model and agent the user has picked. main/agents/opencode/reports.ts reads what it reports.
import { ownsLaunch, report } from './bridge.mjs';
import { addServers } from './opencode-mcp.mjs';
import { obey } from './opencode-orders.mjs';
import { transcriber } from './opencode-transcriber.mjs';

/** No event tells of a move to another conversation. */
const LOOK_EVERY = 200;
const EVENTS = `message.updated message.part.updated session.status session.error permission.asked permission.replied
  question.asked question.replied question.rejected`.split(/\s+/);

async function tui(api) {
  if (!ownsLaunch()) return;
  const busy = new Set();
  const look = looker(api, busy, addServers(api));
  const timer = setInterval(look, LOOK_EVERY);

  api.event.on('session.status', ({ properties: { sessionID, status } }) => {
    if (status.type === 'idle') busy.delete(sessionID);
    else busy.add(sessionID);
  });
  reportSpend(api);
  // By then the interface has taken in the whole batch of events.
  for (const type of EVENTS) api.event.on(type, () => queueMicrotask(look));
  obey(api, busy, () => shownSession(api));
  api.lifecycle.onDispose(() => clearInterval(timer));
}

/**
 * Every request of this process, shown or not. A fork announces its copies too, which are older than their conversation
 * and never under way. A quick request may not be heard of while it is under way either.
 */
function reportSpend(api) {
  const startedAt = Date.now();
  const underWay = new Set();
  api.event.on('message.updated', ({ properties: { info } }) => {
    if (info.role !== 'assistant') return;
    const isNew = info.time.created >= Math.max(startedAt, api.state.session.get(info.sessionID)?.time.created);
    if (!info.time.completed) underWay.add(info.id);
    else if (underWay.delete(info.id) || isNew) report({ type: 'request', message: info, at: info.time.completed });
  });
}

/** The conversation on screen. A subagent's view belongs to its parent's. Null at the start screen. */
function shownSession({ route, state }) {
  if (route.current.name === 'home') return null;
  let session = state.session.get(route.current.params?.sessionID);
  while (session?.parentID) session = state.session.get(session.parentID);
  return session;
}

/** Makes the function that reports whatever has changed since its last call. */
function looker(api, busy, serversAdded) {
  let shown = null;
  let since = Date.now();
  let lastState;

  function follow(session) {
    // One that was made at the start screen has had its first prompt before it is shown.
    const isNew = session && !shown && session.time.created >= since;
    since = isNew ? session.time.created : Date.now();
    shown?.stop();
    shown = session && { id: session.id, ...transcriber(api, session.id) };
    report({ type: 'shown', session: session?.id ?? null, at: since });
  }

  return () => {
    if (!api.state.ready) return;
    const session = shownSession(api);
    if (session !== undefined && session?.id !== shown?.id) follow(session);
    const working = busy.has(shown?.id);
    const news = shown ? shown.news(working) : [];
    if (!news) return;
    // Bellows sends nothing until it hears that the CLI is idle, so its first message has every tool.
    if (!lastState && busy.size === 0 && !serversAdded()) return report(...news);

    const asks = (kind) => [...busy].flatMap((id) => api.state.session[kind](id))[0];
    const others = busy.size - Number(working);
    const state = { type: 'state', working, others, permission: asks('permission'), question: asks('question') };
    if (JSON.stringify(state) !== lastState) news.push(state);
    lastState = JSON.stringify(state);
    report(...news);
  };
}

export default { id: 'bellows', tui };
