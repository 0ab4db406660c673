import { homedir } from 'node:os';
import { posix, win32 } from 'node:path';
import { expandHome } from '../machines/variable';

/** A socket's path holds 104 bytes on macOS and 108 on Linux, the closing NUL included. */
const MAX_SOCKET_PATH_BYTES = 103;

/** `BELLOWS_HOME`, or the place where the platform keeps an application's data. */
export function dataFolder(
  platform: NodeJS.Platform = process.platform,
  env: NodeJS.ProcessEnv = process.env,
  userHome: string = homedir(),
): string {
  const path = platform === 'win32' ? win32 : posix;
  if (env.BELLOWS_HOME) return path.resolve(expandHome(env.BELLOWS_HOME, userHome));
  if (platform === 'win32') return path.join(env.APPDATA || path.join(userHome, 'AppData', 'Roaming'), 'Bellows');
  if (platform === 'darwin') return path.join(userHome, 'Library', 'Application Support', 'Bellows');
  const configured = env.XDG_CONFIG_HOME;
  return path.join(configured && path.isAbsolute(configured) ? configured : path.join(userHome, '.config'), 'bellows');
}

export interface SocketPlace {
  readonly address: string;
  /** The owner-only folder to make for this socket alone. A named pipe has none. */
  readonly folder: string | null;
}

/** Where one start of the engine listens. `id` is random, so that nobody can take the place first. */
export function socketPlace(platform: NodeJS.Platform, lockFolder: string, id: string): SocketPlace {
  if (platform === 'win32') return { address: `\\\\.\\pipe\\bellows-${id}`, folder: null };
  const within = (folder: string): SocketPlace => ({ address: posix.join(folder, 'socket'), folder });
  const near = within(posix.join(lockFolder, id));
  return Buffer.byteLength(near.address) <= MAX_SOCKET_PATH_BYTES ? near : within(`/tmp/bellows-${id}`);
}
