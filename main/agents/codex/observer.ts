import type { Observation, Observer } from '../adapter';
import { describePermission, reportActivity } from './activity';
import { Binding } from './binding';
import { hookPayload } from './hooks';
import { parseTitle } from './title';

const NO_THREAD = 'This Codex names its conversation in neither its title nor a hook, so Bellows cannot measure it.';

/** The title says which thread the pane shows, that thread's rollout says what happens in it, and hooks fill gaps. */
export function observe(observation: Observation): Observer {
  /** The user can change what the title shows while Codex runs, and old versions show no id. */
  let titleNamesThread = false;
  let starting = false;
  let worked = false;
  /** Until the spool's backlog is read, its hooks say which threads the pane went through with no engine. */
  let replaying = true;
  let shownMeanwhile: { thread: string; at: number } | undefined;

  const activity = reportActivity((signal) => {
    observation.emit(signal);
    if (signal.type !== 'activity') return;
    if (signal.activity === 'working') binding.expectRollout();
    else if (worked && !titleNamesThread && !observation.hooks) {
      observation.emit({ type: 'limitation', at: signal.at, reason: NO_THREAD });
    }
    worked = signal.activity === 'working';
  });
  const binding = new Binding(observation, activity);

  return {
    programStatus: activity.programStatus,

    title(text, at) {
      const title = parseTitle(text);
      titleNamesThread = title.thread !== null;
      if (title.thread && replaying) shownMeanwhile = { thread: title.thread, at };
      else if (title.thread) binding.shows(title.thread, at);
      if (title.starting !== starting) binding.refresh();
      starting = title.starting;
      if (title.activity) activity.title(title.activity, at);
    },

    async caughtUp() {
      try {
        await binding.endReplay();
      } finally {
        replaying = false;
        if (shownMeanwhile) binding.shows(shownMeanwhile.thread, shownMeanwhile.at);
      }
    },

    async spooled({ payload, at }) {
      const { data: hook } = hookPayload.safeParse(payload);
      switch (hook?.hook_event_name) {
        case 'SessionStart':
          if (hook.agent_id) return;
          if (replaying && hook.transcript_path) {
            return binding.visit(hook.session_id, hook.transcript_path, hook.source === 'resume', at);
          }
          if (!titleNamesThread) binding.shows(hook.session_id, at);
          return binding.refresh();
        case 'SubagentStart':
          return (await binding.thread(hook.session_id))?.subagents.started(hook.agent_id, at);
        case 'PreCompact': {
          const thread = hook.agent_id ? null : await binding.thread(hook.session_id);
          return thread?.turns.compactionStarted(hook.trigger === 'manual' ? 'command' : 'automatic', at);
        }
        case 'PermissionRequest':
          return activity.ask(describePermission(hook.tool_name, hook.tool_input?.command), at);
      }
    },
  };
}
