import { z } from 'zod';
import { parseJson } from '../../machines/json-lines';
import { coalesced } from '../../one-at-a-time';
import type { Observation, Observer } from '../adapter';
import { pathsOf } from '../shared/records/paths';
import { parseProgramStatus } from '../shared/screen/program-status';
import { type FollowedConversation, followConversation } from './conversation';
import { kimiPath } from './locations';

const LOCK_SUFFIX = '.lock';
const lockFile = z.object({ pid: z.number(), startedAt: z.number() });

/** Kimi takes no hooks for one launch, but it locks the conversation that it shows, under its process id. */
export function observe(observation: Observation): Observer {
  const { machine, emit, conversation, startedAt } = observation;
  const locks = kimiPath(observation, 'locks', 'sessions');
  let shown: FollowedConversation | null = null;
  let known = conversation;
  let ownPid: number | undefined;

  async function readLock(name: string) {
    const text = name.endsWith(LOCK_SUFFIX) ? await machine.readText(pathsOf(observation).join(locks, name)) : null;
    const lock = lockFile.safeParse(parseJson(text ?? '')).data;
    // One that a crash left behind may name a pid that has been used again.
    return lock && lock.startedAt >= startedAt ? [{ id: name.slice(0, -LOCK_SUFFIX.length), ...lock }] : [];
  }

  const look = coalesced(async () => {
    if (known) shown = await followConversation(observation, known.id, startedAt);
    known = null;
    const all = (await Promise.all((await machine.list(locks)).map(readLock))).flat();
    if (all.length === 0) return;
    // Parents come first, so this is never a Kimi that the agent itself started.
    ownPid ??= (await machine.processTree(observation.pid)).find((own) => all.some(({ pid }) => pid === own));
    const held = all.filter(({ pid }) => pid === ownPid).sort((a, b) => b.startedAt - a.startedAt);
    // It also locks another for a moment, to rename or fork it.
    if (!held[0] || held.some(({ id }) => id === shown?.id)) return;
    await shown?.stop();
    shown = await followConversation(observation, held[0].id, held[0].startedAt);
  });
  observation.watch(locks, look);
  // A new conversation is locked before its folder is made, and listed here afterwards.
  observation.watch(kimiPath(observation, 'session_index.jsonl'), look);

  return {
    programStatus(text, at) {
      const { state, kind, id, message } = parseProgramStatus(text) ?? {};
      if (state === undefined || state === 'clear' || id !== undefined) return;
      const activity = state === 'working' || state === 'blocked' ? state : 'idle';
      // The transcript says more exactly what a permission is for.
      emit({ type: 'activity', activity, ask: kind === 'permission' ? undefined : message, at });
    },
  };
}
