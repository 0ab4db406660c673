import type { Signal } from '../../../app/agent/signals';
import { inTurn } from '../../one-at-a-time';
import type { Screen } from '../../terminal/screen';
import type { Observation, Observer } from '../adapter';
import { type Activity, reportChanges } from '../shared/screen/screen-activity';
import { EVENT_MARKERS, eventLine, newsOf, SPEND_MARKERS, spendOf } from './events';
import { type Switch, watchForeground } from './foreground';
import { dialogHook, promptHook } from './hooks';
import { transcriptPath } from './locations';
import { removeSecrets } from './mcp';
import { readActivity } from './screen';

export function observe(observation: Observation): Observer {
  const { conversation, startedAt } = observation;
  const activity = reportActivity(observation.emit);
  const conversations = followConversations(observation, activity.recorded);
  const inOrder = inTurn();
  let logged = false;
  let hasStarted = false;

  if (conversation) void inOrder(() => conversations.show({ id: conversation.id, at: startedAt }));
  watchForeground(observation, (switches) =>
    inOrder(async () => {
      // A new engine reads the log from its start, and its predecessor had come as far as the known conversation.
      const known = logged ? -1 : switches.findLastIndex(({ id }) => id === conversation?.id);
      logged ||= switches.length > 0;
      for (const [index, each] of switches.entries()) {
        if (index < known) conversations.count(each.id);
        else await conversations.show(each);
      }
    }),
  );

  return {
    screen(screen, at) {
      activity.screen(screen, at);
      if (hasStarted || readActivity(screen) === null) return;
      hasStarted = true;
      removeSecrets(observation).catch(() => {
        hasStarted = false;
      });
    },
    spooled({ payload, at }) {
      const dialog = dialogHook.safeParse(payload).data;
      if (dialog) return activity.ask(dialog.message, at);
      const hook = promptHook.safeParse(payload).data;
      if (!hook || hook.agentId) return;
      // The user's own options may silence the log, or send it elsewhere.
      return inOrder(async () => {
        if (!logged) await conversations.show({ id: hook.sessionId, at: hook.timestamp });
      });
    },
  };
}

/** A conversation that the pane has left stays open in Copilot's sidebar, where it can go on spending. */
function followConversations(observation: Observation, recorded: (signal: Signal) => void) {
  const { emit, follow } = observation;
  const stops = new Map<string, () => Promise<void>>();
  let shown: string | null = null;

  function start(id: string, whole: boolean): void {
    const stop = follow(transcriptPath(observation, id), whole ? EVENT_MARKERS : SPEND_MARKERS, (record) => {
      const event = eventLine.safeParse(record).data;
      if (!event) return;
      for (const signal of spendOf(event)) emit(signal);
      for (const signal of whole ? newsOf(event) : []) {
        emit(signal);
        recorded(signal);
      }
    });
    stops.set(id, stop);
  }

  return {
    count(id: string): void {
      if (!stops.has(id)) start(id, false);
    },
    async show({ id, at }: Switch): Promise<void> {
      const left = shown;
      if (id === left) return;
      shown = id;
      // Both are read to their ends first: what is dated before the switch will be history.
      if (left) await stops.get(left)?.();
      await stops.get(id)?.();
      emit({ type: 'conversation', id, transcript: transcriptPath(observation, id), at });
      start(id, true);
      if (left) start(left, false);
    },
  };
}

/** The screen says what Copilot is doing. While another of its views covers the footer, the transcript does. */
function reportActivity(emit: Observation['emit']) {
  let last: { readonly screen: Screen; readonly at: number } | null = null;
  let covered: Activity | null = null;
  let ask: string | undefined;

  const report = reportChanges(emit, (screen) => {
    const activity = readActivity(screen);
    if (activity === null) return covered;
    covered = null;
    return activity === 'blocked' ? { activity, ask } : { activity };
  });
  const again = (at: number): void => {
    if (last) report(last.screen, Math.max(last.at, at));
  };

  return {
    screen(screen: Screen, at: number): void {
      if (last && readActivity(last.screen) === 'blocked' && readActivity(screen) !== 'blocked') ask = undefined;
      last = { screen, at };
      again(at);
    },
    recorded({ type, at }: Signal): void {
      if (type !== 'prompt' && type !== 'turn-ended') return;
      covered = { activity: type === 'prompt' ? 'working' : 'idle' };
      again(at);
    },
    ask(text: string, at: number): void {
      [ask] = text.split('\n', 1);
      again(at);
    },
  };
}
