import { inTurn } from '../../one-at-a-time';
import type { Observation, Observer } from '../adapter';
import type { Activity } from '../shared/screen/screen-activity';
import { openConversation } from './conversation';
import { dataPath } from './locations';
import { isInTurn, isOpen, type Manifest, ownManifests } from './manifest';
import { followRequests } from './requests';
import { readCompactionFailure, readShown, type Shown } from './screen';

/** Cline's hooks cannot be set for one launch, but each conversation's manifest names its process and its state. */
export function observe(observation: Observation): Observer {
  const { emit, watch, conversation, startedAt } = observation;
  const oneAtATime = inTurn();
  let followed: { readonly id: string; look(): Promise<void>; stop(): void } | null = null;
  let followedSince = startedAt;
  let manifest: Manifest | null = null;
  let shown: Shown | null = null;
  let reported: { readonly activity: Activity['activity'] | null; readonly at: number } = { activity: null, at: 0 };

  function reportActivity(changedAt: number): void {
    const activity = activityOf(shown, manifest);
    if (!activity || activity === reported.activity) return;
    reported = { activity, at: Math.max(changedAt, reported.at, startedAt) };
    emit({ type: 'activity', activity, at: reported.at });
  }

  async function turnTo(id: string, since: number): Promise<void> {
    followed?.stop();
    followedSince = since;
    const read = await openConversation(observation, id, since);
    const look = async (): Promise<void> => {
      if (followed?.id !== id) return;
      const now = await read();
      // A process that was killed leaves its last state behind.
      if (!now || now.at < startedAt) return;
      manifest = now;
      reportActivity(now.at);
    };
    followed = { id, look, stop: watch(dataPath(observation, 'sessions', id), () => oneAtATime(look)) };
    manifest = null;
    await look();
  }

  async function findConversation(): Promise<void> {
    if (!followed && conversation) await turnTo(conversation.id, startedAt);
    await followed?.look();
    if (manifest && isOpen(manifest)) return;
    for (const { session_id: id, started_at, at } of await ownManifests(observation)) {
      const left = manifest?.at ?? startedAt;
      if (id !== followed?.id && at >= left) await turnTo(id, Math.max(Date.parse(started_at), left));
    }
  }

  followRequests(observation, () => followedSince);
  // Its database changes whenever any conversation begins or changes state, an old one that is taken up included.
  watch(dataPath(observation, 'db', 'sessions.db-wal'), () => oneAtATime(findConversation));

  return {
    screen(screen, at) {
      const now = readShown(screen) ?? shown;
      const failure = shown === 'compacting' && now !== 'compacting' && readCompactionFailure(screen);
      if (failure) emit({ type: 'compaction-failed', ...failure, at });
      shown = now;
      reportActivity(at);
    },
  };
}

/** The manifest knows nothing of a question or of the compact command, and the screen shows no sign while text streams. */
function activityOf(shown: Shown | null, manifest: Manifest | null): Activity['activity'] | null {
  if (shown === 'asking') return 'blocked';
  if (shown === 'compacting' || shown === 'thinking' || (manifest && isInTurn(manifest))) return 'working';
  return shown && 'idle';
}
