import type { Observation, Observer } from '../adapter';
import type { Activity } from '../shared/screen/screen-activity';
import { followConversations } from './binding';
import { activityOfScreen, activityOfTitle, isCompressing } from './screen';
import { Turns } from './transcript';

/** A quick compaction can be in the transcript before the screen says that it has begun. */
const SCREEN_LAG = 3000;

/**
 * Gemini takes no hooks for one launch, so everything comes from its title, its screen and the files that it keeps
 * anyway. Its telemetry file would add the tokens of compactions, but grows by half a gigabyte a day even when idle.
 */
export function observe(observation: Observation): Observer {
  let compactedAt = 0;
  const emit: Observation['emit'] = (signal) => {
    if (signal.type === 'compacted') compactedAt = signal.at;
    observation.emit(signal);
  };
  const turns = new Turns(emit);
  followConversations({ ...observation, emit }, turns);
  let byTitle: Activity['activity'] | undefined;
  let compressing = false;

  return {
    title(text, at) {
      byTitle = activityOfTitle(text);
      if (byTitle && !compressing) turns.activity(byTitle, at);
    },
    screen(screen, at) {
      const wasCompressing = compressing;
      compressing = isCompressing(screen);
      const isNew = compressing && !wasCompressing && at > compactedAt + SCREEN_LAG;
      if (isNew) emit({ type: 'compaction-started', cause: 'command', at });
      const activity = compressing ? 'working' : (byTitle ?? activityOfScreen(screen));
      if (activity) turns.activity(activity, at);
    },
  };
}
