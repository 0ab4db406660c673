import { mkdir, readFile, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { MessageBoxOptions } from 'electron';
import { messageOf, Refusal } from '../../app/refusal';
import { findCommand } from '../machines/find-command';
import { loginEnvironment } from '../machines/login-environment';
import type { Environment } from '../machines/machine';
import { nullIfMissing } from '../machines/missing';
import { lasting } from '../transport/app-image';
import { appFolder } from '../transport/installation';
import { LAUNCHER_MARK, type Launcher, launcherFolder, launchers } from './command-launcher';

/** Where macOS runs an app from until the user has moved it, and which is gone once it quits. */
const PASSING_PLACE = /^\/Volumes\/Bellows |\/AppTranslocation\//;

/** Puts the packaged app's command line on `PATH` as `bellows`. Returns what to tell the user. */
export async function installCommand(hostEnv: Environment): Promise<MessageBoxOptions> {
  const { platform, execPath } = process;
  try {
    if (PASSING_PLACE.test(execPath)) throw new Refusal('Move Bellows to Applications, and open it from there.');
    const env = await loginEnvironment(platform, hostEnv);
    const command = { file: execPath, args: [join(appFolder, 'dist', 'cli', 'bellows.js')], env: {} };
    await write(launchers(platform, env, lasting(command, hostEnv)));
    const detail = nextStep(launcherFolder(platform, env), await findCommand(platform, 'bellows', env));
    return { type: 'info', message: 'The bellows command is installed', detail };
  } catch (error) {
    return { type: 'error', message: 'The bellows command was not installed', detail: messageOf(error) };
  }
}

async function write(files: readonly Launcher[]): Promise<void> {
  for (const { path } of files) {
    const present = await readFile(path, 'utf8').catch(nullIfMissing);
    if (present?.includes(LAUNCHER_MARK) === false)
      throw new Refusal(`${path} is another program. Remove it, then try again.`);
  }
  for (const { path, text } of files) {
    await mkdir(dirname(path), { recursive: true });
    // A link whose target is gone would otherwise be written through.
    await rm(path, { force: true });
    await writeFile(path, text, { mode: 0o755 });
  }
}

/** `found` is what `bellows` now means in the user's shell. */
function nextStep(folder: string, found: string | null): string {
  if (!found)
    return `It is in ${folder}, which is not on your PATH. Add that folder to PATH, then open a new terminal.`;
  if (dirname(found) !== folder) return `It is in ${folder}, but your shell finds ${found}. Remove that one to use it.`;
  return `It is in ${folder}. Try "bellows --help" in a terminal.`;
}
