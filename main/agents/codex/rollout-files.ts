import { DAY } from '../../../app/quantities';
import { join } from '../../machines/paths';
import type { Conversation, Observation, Place } from '../adapter';
import { codexHome } from './config';

/** Codex's transcript of a thread, or of the part of one that follows a rewind. */
export interface RolloutFile {
  readonly path: string;
  readonly thread: string;
  /** The id by which other rollouts refer to this one. It is the thread's own, until a rewind starts a new file. */
  readonly segment: string;
  readonly compressed: boolean;
}

const UUID = '[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}';
const NAME = new RegExp(`rollout-[\\dT-]{19}-(${UUID})(?:_(${UUID}))?\\.jsonl(\\.zst)?$`);

export function rolloutAt(path: string): RolloutFile | null {
  const [, thread, rewound, compressed] = NAME.exec(path) ?? [];
  return thread ? { path, thread, segment: rewound ?? thread, compressed: compressed !== undefined } : null;
}

/** When an id was made: a version 7 UUID starts with the time. Null for the random ids of old versions. */
export function birthOf(id: string): number | null {
  const [, high, low] = /^([0-9a-f]{8})-([0-9a-f]{4})-7/.exec(id) ?? [];
  return high ? Number.parseInt(`${high}${low}`, 16) : null;
}

export function rolloutsFolder(place: Place): string {
  return codexHome(place, 'sessions');
}

/** Codex names it by the local date, which is within a day of this one. */
function dayFolder(place: Place, time: number): string {
  return join(rolloutsFolder(place), ...new Date(time).toISOString().slice(0, 10).split('-'));
}

/** The rollouts in `sessions/YYYY/MM/DD`, leaving out the days before `since`. */
export async function listRollouts(place: Place, since: number | null = null): Promise<RolloutFile[]> {
  const earliest = since === null ? '' : dayFolder(place, since - DAY);
  const inside = async (folder: string): Promise<string[]> =>
    (await place.machine.list(folder)).map((name) => join(folder, name));
  let paths = [rolloutsFolder(place)];
  for (let depth = 0; depth < 3; depth++) {
    const found = (await Promise.all(paths.map(inside))).flat();
    paths = found.filter((path) => /[\\/]\d+$/.test(path) && path >= earliest.slice(0, path.length));
  }
  return (await Promise.all(paths.map(inside))).flat().flatMap((path) => rolloutAt(path) ?? []);
}

/** The file that each thread now writes to. */
export function currentRollouts(files: readonly RolloutFile[]): RolloutFile[] {
  const age = ({ thread, segment, compressed }: RolloutFile): string =>
    `${segment === thread ? '' : segment} ${compressed ? 0 : 1}`;
  const current = new Map<string, RolloutFile>();
  for (const file of files) {
    const other = current.get(file.thread);
    if (!other || age(file) > age(other)) current.set(file.thread, file);
  }
  return [...current.values()];
}

/** The current file of the one thread whose id starts with `id`. */
export async function findRollout(place: Place, id: string): Promise<RolloutFile | null> {
  const files = await listRollouts(place, birthOf(id));
  const [only, other] = currentRollouts(files.filter(({ thread }) => thread.startsWith(id.toLowerCase())));
  return only && !other ? only : null;
}

export async function findSegment(place: Place, id: string): Promise<RolloutFile | null> {
  return (await listRollouts(place, birthOf(id))).find(({ segment }) => segment === id) ?? null;
}

/** Looks by id, since a rewind or compression may have outdated the stored path. */
export async function findTranscript(place: Place, { id, transcript }: Conversation): Promise<string | null> {
  const found = await findRollout(place, id);
  if (found) return found.path;
  return transcript !== null && (await place.machine.stat(transcript)) ? transcript : null;
}

/** Runs `look` whenever the rollout of a new thread may have appeared. Returns the function that stops it. */
export function watchForRollout(observation: Observation, id: string, look: () => Promise<void>): () => void {
  const birth = birthOf(id) ?? observation.startedAt;
  const stops = [-DAY, 0, DAY].map((shift) => observation.watch(dayFolder(observation, birth + shift), look));
  return () => {
    for (const stop of stops) stop();
  };
}
