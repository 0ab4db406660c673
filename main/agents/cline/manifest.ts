import { z } from 'zod';
import { parseJson } from '../../machines/json-lines';
import type { Observation, Place } from '../adapter';
import { conversationFile, dataPath } from './locations';

const manifestFile = z.object({
  session_id: z.string(),
  pid: z.number(),
  interactive: z.boolean(),
  started_at: z.iso.datetime(),
  status: z.string(),
  cwd: z.string(),
});

/** What Cline says of one conversation: which process has it, and what that is doing. */
export type Manifest = z.infer<typeof manifestFile> & { readonly at: number };

/** `pending` is a turn that waits for a permission. */
export const isInTurn = ({ status }: Manifest): boolean => status === 'running' || status === 'pending';
export const isOpen = (manifest: Manifest): boolean => isInTurn(manifest) || manifest.status === 'idle';

/** Null too while it is being written, and for one that has not changed `since`. */
export async function readManifest(place: Place, id: string, since = 0): Promise<Manifest | null> {
  const path = conversationFile(place, id, '.json');
  const info = await place.machine.stat(path);
  if (!info || info.modifiedAt < since) return null;
  const manifest = manifestFile.safeParse(parseJson((await place.machine.readText(path)) ?? '')).data;
  return manifest ? { ...manifest, at: info.modifiedAt } : null;
}

/** The conversations that this launch has had, in the order of their last change. */
export async function ownManifests(observation: Observation): Promise<Manifest[]> {
  const { machine, pid, startedAt } = observation;
  const ids = await machine.list(dataPath(observation, 'sessions'));
  const changed = await Promise.all(ids.map((id) => readManifest(observation, id, startedAt)));
  // A Cline that the agent itself starts has no terminal, and so is not interactive.
  const candidates = changed.filter((manifest): manifest is Manifest => manifest?.interactive === true);
  if (candidates.length === 0) return [];
  const tree = await machine.processTree(pid);
  return candidates.filter((manifest) => tree.includes(manifest.pid)).sort((a, b) => a.at - b.at);
}
