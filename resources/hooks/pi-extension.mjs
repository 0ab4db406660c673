// Runs inside pi, for one launch. main/agents/pi/observer.ts reads what it reports.
import { ask, ownsLaunch, report, takeOrders } from './bridge.mjs';

export default function bellows(pi) {
  if (!ownsLaunch()) return;
  followConversation(pi);
  followTurns(pi);
  obey(pi);
  brake(pi);
}

const isReply = ({ role }) => role === 'assistant';

function followConversation(pi) {
  const reportModel = (model) => model && report({ type: 'model', name: model.id, window: model.contextWindow });
  /** The newest entry that says how large the context is. */
  const sized = ({ sessionManager }) =>
    sessionManager.getBranch().findLast(({ type, message }) => type === 'compaction' || message?.usage?.totalTokens);
  const sizeOf = (entry) => ({ type: 'size', tokens: entry?.message?.usage.totalTokens ?? null });

  pi.on('session_start', (_event, context) => {
    const { sessionManager, model } = context;
    report({ type: 'shown', id: sessionManager.getSessionId(), transcript: sessionManager.getSessionFile() ?? null });
    reportModel(model);
    const entry = sized(context);
    if (entry) report({ ...sizeOf(entry), at: entry.message?.timestamp ?? Date.parse(entry.timestamp) });
  });
  pi.on('session_tree', (_event, context) => void report(sizeOf(sized(context))));
  pi.on('model_select', ({ model }) => void reportModel(model));
  pi.on('session_before_compact', ({ preparation: { tokensBefore, settings }, branchEntries }, { model }) => {
    // The event does not say who asked for it.
    const overflowed = branchEntries.at(-1)?.message?.stopReason === 'error';
    const full = tokensBefore > model.contextWindow - settings.reserveTokens;
    report({ type: 'compacting', automatic: settings.enabled && (full || overflowed) });
  });
  pi.on('session_compact', (_event, context) => {
    // The event's own entry is the first with the same summary, which may be an earlier one.
    const { tokensBefore, timestamp } = sized(context);
    report({ type: 'compacted', before: tokensBefore, at: Date.parse(timestamp) });
  });
}

function followTurns(pi) {
  pi.on('agent_start', () => void report({ type: 'started' }));
  pi.on('message_end', ({ message }) => {
    if (message.role === 'user') report({ type: 'prompt', content: message.content, at: message.timestamp });
    else if (isReply(message)) reportReply(message);
  });
  pi.on('agent_end', ({ messages }) => void report({ type: 'ended', message: messages.findLast(isReply) }));
}

function reportReply(message) {
  report({ type: 'reply', message: { ...message, content: [] } });
}

function obey(pi) {
  let stop;
  pi.on('session_shutdown', () => stop?.());
  pi.on('session_start', (_event, context) => {
    const onError = ({ message }) => report({ type: 'compaction-failed', reason: message });
    stop?.();
    stop = takeOrders({
      message: ({ text }) => pi.sendUserMessage(text, { deliverAs: 'followUp' }),
      // Compacting would abort a turn that has just begun.
      compact: ({ instructions }) =>
        context.isIdle() && context.compact({ customInstructions: instructions || undefined, onError }),
    });
  });
}

function brake(pi) {
  let added;
  pi.on('input', async ({ text }, { ui }) => {
    const { stop, context } = await ask('prompt', { text });
    added = context;
    if (stop) ui.notify(stop, 'warning');
    return { action: stop ? 'handled' : 'continue' };
  });
  pi.on('before_agent_start', () => added && { message: { customType: 'bellows', content: added, display: false } });
  pi.on('context', async ({ messages }, context) => {
    // Other events are queued, and another extension may hold up the one for the reply that is to be counted.
    const reply = messages.findLast(({ role }) => role !== 'toolResult');
    if (reply && isReply(reply)) reportReply(reply);
    const { stop } = await ask('step', {});
    if (!stop) return;
    context.ui.notify(stop, 'warning');
    context.abort();
  });
}
