import type { Observation, Observer } from '../adapter';
import type { Activity } from '../shared/screen/screen-activity';
import { followConversations } from './binding';
import { activityOfScreen, activityOfTitle, isCompressing } from './screen';
import { Turns } from './transcript';

/**
 * Gemini takes no hooks for one launch, so everything comes from its title, its screen and the files that it keeps
 * anyway. Its telemetry file would add the tokens of compactions, but grows by half a gigabyte a day even when idle.
 */
export function observe(observation: Observation): Observer {
  const turns = new Turns(observation.emit);
  followConversations(observation, turns);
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
      if (compressing && !wasCompressing) observation.emit({ type: 'compaction-started', cause: 'command', at });
      const activity = compressing ? 'working' : (byTitle ?? activityOfScreen(screen));
      if (activity) turns.activity(activity, at);
    },
  };
}
