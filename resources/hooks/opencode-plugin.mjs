// Runs inside the terminal interface of OpenCode or Kilo, for one launch. Only there is it known which conversation the
// pane shows, and which model and agent the user has picked. main/agents/opencode/reports.ts reads what it reports.
import { ownsLaunch, report } from './bridge.mjs';
import { addServers } from './opencode-mcp.mjs';
import { obey } from './opencode-orders.mjs';
import { reportSpend } from './opencode-spend.mjs';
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
  reportSpend(api, report);
  // By then the interface has taken in the whole batch of events.
  for (const type of EVENTS) api.event.on(type, () => queueMicrotask(look));
  obey(api, busy, () => shownSession(api));
  api.lifecycle.onDispose(() => clearInterval(timer));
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
