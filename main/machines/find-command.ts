import { access, constants, stat } from 'node:fs/promises';
import { posix, win32 } from 'node:path';
import type { Environment } from './machine';
import { variable } from './variable';

/** The files that `command` could mean, in order. A relative `PATH` entry would run a repository's own file. */
export function commandCandidates(platform: NodeJS.Platform, command: string, env: Environment): string[] {
  const path = platform === 'win32' ? win32 : posix;
  const folders = (variable(platform, env, 'PATH') ?? '')
    .split(path.delimiter)
    .map((folder) => folder.replace(/^"|"$/g, ''));
  const files = path.isAbsolute(command)
    ? [command]
    : folders.filter(path.isAbsolute).map((folder) => path.join(folder, command));
  if (platform !== 'win32') return files;
  const endings = (variable(platform, env, 'PATHEXT') ?? '.COM;.EXE;.BAT;.CMD')
    .toLowerCase()
    .split(';')
    .filter(Boolean);
  if (endings.includes(path.extname(command).toLowerCase())) return files;
  return files.flatMap((file) => endings.map((ending) => file + ending));
}

export async function findCommand(
  platform: NodeJS.Platform,
  command: string,
  env: Environment,
): Promise<string | null> {
  for (const file of commandCandidates(platform, command, env)) {
    const runnable = await access(file, constants.X_OK).then(
      async () => (await stat(file)).isFile(),
      () => false,
    );
    if (runnable) return file;
  }
  return null;
}
