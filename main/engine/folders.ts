import { dirname, isAbsolute, join } from 'node:path';
import { Refusal } from '../../app/refusal';
import type { Machine } from '../machines/machine';
import { homeFolder } from '../machines/variable';

/** The one true name of a folder that the user typed. */
export async function resolveFolder(machine: Machine, typed: string): Promise<string> {
  const home = homeFolder(machine.platform, await machine.environment()) ?? '~';
  const path = typed.replace(/^~(?=$|[\\/])/, () => home);
  if (!isAbsolute(path)) throw new Refusal(`"${typed}" is not a full path. Start it from the root, or with ~.`);
  const real = await machine.realPath(path);
  if (!real) throw new Refusal(`The folder ${path} does not exist. Create it, or choose another.`);
  if (!(await machine.stat(real))?.directory) throw new Refusal(`${path} is a file. Choose a folder.`);
  return real;
}

/** The root of the repository that holds `folder`, or else the folder itself. A repository of dotfiles is no project. */
export async function projectOf(machine: Machine, folder: string): Promise<string> {
  const home = homeFolder(machine.platform, await machine.environment());
  for (let at = folder; at !== home && at !== dirname(at); at = dirname(at)) {
    if (await machine.stat(join(at, '.git'))) return at;
  }
  return folder;
}
