import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import which from 'which';
import { Refusal } from '../../app/refusal';
import { hasDisplay, obtainElectron } from '../../main/cli/electron-binary';
import { endProcess } from '../support/served-app';

const SCREEN = ['DISPLAY', 'WAYLAND_DISPLAY', 'XDG_RUNTIME_DIR', 'XDG_SESSION_TYPE', 'ELECTRON_OVERRIDE_DIST_PATH'];

/** What a window needs of the caller's environment to reach their screen, and nothing else of it. */
export function screenVariables(): Record<string, string> {
  const present = SCREEN.filter((name) => process.env[name]).map((name) => [name, process.env[name]]);
  return { ...Object.fromEntries(present), XAUTHORITY: process.env.XAUTHORITY ?? join(homedir(), '.Xauthority') };
}

/** Electron's program, downloaded if need be, or the reason that there is none. */
export function findElectron(): string | Refusal {
  try {
    return obtainElectron();
  } catch (error) {
    if (error instanceof Refusal) return error;
    throw error;
  }
}

export interface Desktop {
  electron: string;
  env: Record<string, string>;
  close(): Promise<unknown>;
}

/** Electron and a display, which is a virtual one where the machine has none; or the reason that one is missing. */
export async function obtainDesktop(): Promise<Desktop | Refusal> {
  const electron = findElectron();
  if (electron instanceof Refusal) return electron;
  const env = screenVariables();
  if (hasDisplay(process.platform, process.env)) return { electron, env, close: async () => undefined };
  if (!which.sync('Xvfb', { nothrow: true })) return new Refusal('there is no display, and Xvfb is not installed');

  const options = ['-displayfd', '1', '-screen', '0', '1600x1000x24', '-nolisten', 'tcp', '-noreset'];
  const server = spawn('Xvfb', options, { stdio: ['ignore', 'pipe', 'ignore'] });
  const [display] = await once(createInterface(server.stdout), 'line');
  return { electron, env: { ...env, DISPLAY: `:${display}` }, close: () => endProcess(server) };
}
