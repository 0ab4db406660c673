import { type PlatformPath, posix, win32 } from 'node:path';
import { homeFolder } from '../../../machines/variable';
import type { Place } from '../../adapter';

/** Ids become file names, so anything else is no id. */
export const CONVERSATION_ID = /^[\w-]+$/;

export function pathsOf({ machine }: Place): PlatformPath {
  return machine.platform === 'win32' ? win32 : posix;
}

export function homeOf({ machine, env }: Place): string {
  return homeFolder(machine.platform, env) ?? '';
}

/** Makes paths in a CLI's config folder: the one that `variable` names, or else `usual` in the user's home. */
export function inConfigFolder(variable: string, usual: string): (place: Place, ...names: string[]) => string {
  return (place, ...names) => {
    const { join, resolve } = pathsOf(place);
    return resolve(place.cwd, place.env[variable] || join(homeOf(place), usual), ...names);
  };
}

/** The rest of a conversation's own folder. The locks belong to a process. */
export async function siblingsOf(place: Place, transcript: string): Promise<string[]> {
  const { join, dirname } = pathsOf(place);
  const folder = dirname(transcript);
  const names = (await place.machine.list(folder)).filter((name) => !/\.(lock|hold)$/.test(name));
  return names.map((name) => join(folder, name)).filter((path) => path !== transcript);
}
