import { join } from 'node:path';
import type { Place } from '../../agents/adapter';
import { homeFolder } from '../../machines/variable';
import { configFolder, supportOf } from '../accounts/place';
import { type Mount, mountOf } from './mounts';
import type { PathMap } from './path-map';

/**
 * What a container gets of the account of `kind` that is in force at `place`. Some CLIs are told only where the home or
 * the folder of all programs' data is, and of that it gets just the CLI's own part.
 */
export async function loginMounts(kind: string, place: Place, paths: PathMap): Promise<Mount[]> {
  const support = supportOf(kind);
  const folder = await configFolder(kind, place);
  const usual = support.folder({ ...place, env: { ...place.env, [support.folderVariable]: '' } });
  const isData = support.folderVariable === 'XDG_DATA_HOME';
  if (!isData && usual !== homeFolder(place.machine.platform, place.env)) return [mountOf(paths, folder, 'write')];

  const parts = new Set(support.conversationFolders.map((name) => join(folder, name.replace(/\/.*/, ''))));
  const own = [...parts].map((part) => mountOf(paths, part, 'write'));
  // Every other program in there keeps its data in that folder too.
  return isData ? [{ ...mountOf(paths, folder, 'write'), from: null }, ...own] : own;
}
