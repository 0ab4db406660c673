import { posix, win32 } from 'node:path';
import type { Command, Environment } from '../machines/machine';
import { quote } from '../machines/remote/shell-text';
import { homeFolder, variable } from '../machines/variable';

/** Tells a launcher of ours, which may be replaced, from any other program of that name. */
export const LAUNCHER_MARK = 'Written by the Bellows app, whose command line it runs.';

export interface Launcher {
  readonly path: string;
  readonly text: string;
}

/** A folder of the user's own, so that no password is needed. Windows has this one on `PATH` from the start. */
export function launcherFolder(platform: NodeJS.Platform, env: Environment): string {
  return platform === 'win32'
    ? win32.join(variable(platform, env, 'LOCALAPPDATA') ?? '', 'Microsoft', 'WindowsApps')
    : posix.join(homeFolder(platform, env) ?? '', '.local', 'bin');
}

/** The scripts that make `bellows` run `command` as Node. On Windows the second is for Git Bash. */
export function launchers(platform: NodeJS.Platform, env: Environment, { file, args }: Command): Launcher[] {
  const path = (platform === 'win32' ? win32 : posix).join(launcherFolder(platform, env), 'bellows');
  const words = [file, ...args];
  const script = `#!/bin/sh\n# ${LAUNCHER_MARK}\nELECTRON_RUN_AS_NODE=1 exec ${words.map(quote).join(' ')} "$@"\n`;
  if (platform !== 'win32') return [{ path, text: script }];
  const line = words.map((word) => batchPath(word, env)).join(' ');
  const batch = ['@echo off', `rem ${LAUNCHER_MARK}`, 'setlocal', 'set ELECTRON_RUN_AS_NODE=1', `${line} %*`, ''];
  return [
    { path: `${path}.cmd`, text: batch.join('\r\n') },
    { path, text: script },
  ];
}

/** cmd.exe reads a batch file in the console's code page, which would garble a user's name that is not ASCII. */
function batchPath(path: string, env: Environment): string {
  const own = `${variable('win32', env, 'LOCALAPPDATA')}\\`;
  const within = path.toLowerCase().startsWith(own.toLowerCase());
  const rest = (within ? path.slice(own.length) : path).replaceAll('%', '%%');
  return `"${within ? '%LOCALAPPDATA%\\' : ''}${rest}"`;
}
