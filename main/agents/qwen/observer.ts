import type { Observation, Observer } from '../adapter';
import { pathsOf } from '../shared/records/paths';
import { Activity } from './activity';
import { Binding } from './binding';
import { failureOf, type Hook, hookPayload } from './hooks';
import { routes } from './input';
import { DEFAULTS_FILE, qwenPath } from './locations';
import { readSettings, titleShowsState } from './settings';

export function observe(observation: Observation): Observer {
  const { emit, watch, folder } = observation;
  const ready = readSettings(observation, pathsOf(observation).join(folder, DEFAULTS_FILE)).then((settings) => ({
    binding: new Binding(observation, settings),
    activity: new Activity(emit, titleShowsState(settings)),
  }));
  let subagents: string[] = [];

  function take(hook: Hook, at: number): void {
    const event = hook.hook_event_name;
    if (event === 'SessionStart' && hook.model) {
      emit({ type: 'model', name: hook.model, window: null, ceiling: null, at });
    } else if (event === 'PreCompact') {
      emit({ type: 'compaction-started', cause: hook.trigger === 'manual' ? 'command' : 'automatic', at });
    } else if (event === 'StopFailure') {
      emit({ type: 'turn-ended', outcome: failureOf(hook), at });
    } else if (event === 'Stop' || event === 'SubagentStop') {
      const listed = hook.background_tasks?.flatMap(({ id, status }) => (status === 'running' ? id : []));
      subagents = (listed ?? subagents).filter((id) => id !== hook.agent_id);
      emit({ type: 'background', subagents: subagents.length, shells: 0, at });
    }
  }

  return {
    routes: routes(observation),
    // Settings that cannot be read are reported through `caughtUp`.
    title: (text, at) => void ready.then(({ activity }) => activity.title(text, at)).catch(() => {}),
    async spooled({ payload, at }) {
      const { binding, activity } = await ready;
      const hook = hookPayload.safeParse(payload).data;
      if (!hook || !(await binding.owns(hook, at))) return;
      activity.hook(hook, at);
      take(hook, at);
    },
    // The session file names only the latest conversation, so the hooks that waited go first.
    async caughtUp() {
      watch(qwenPath(observation, 'sessions'), async () => (await ready).binding.look());
    },
  };
}
