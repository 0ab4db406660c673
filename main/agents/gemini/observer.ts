import type { Observation, Observer } from '../adapter';
import type { Activity } from '../shared/screen/screen-activity';
import { followConversations } from './binding';
import { followNotes } from './notes';
import { activityOfScreen, activityOfTitle, isCompressing } from './screen';
import { Turns } from './transcript';

/** A quick compaction can be in the transcript before the screen says that it has begun. */
const SCREEN_LAG = 3000;

/** State comes from Gemini's title, its screen and its transcript, which it has even where hooks are off. */
export function observe(observation: Observation): Observer {
  let compactedAt = 0;
  const emit: Observation['emit'] = (signal) => {
    if (signal.type === 'compacted') compactedAt = signal.at;
    observation.emit(signal);
  };
  const transcripts = followNotes({ ...observation, emit });
  const turns = new Turns(transcripts.emit, observation.known.context);
  followConversations(transcripts, turns);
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
