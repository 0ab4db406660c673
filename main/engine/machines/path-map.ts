import { posix, win32 } from 'node:path';

/** The two names of a file that a container shares with this computer. Each leaves a path that has no other as it is. */
export interface PathMap {
  /** The container's name for a path of this computer's. */
  inside(path: string): string;
  /** This computer's name for a path of the container's. */
  outside(path: string): string;
}

export const samePaths: PathMap = { inside: (path) => path, outside: (path) => path };

/** `C:\a\b` is `/mnt/c/a/b`, as under WSL. A whole drive keeps its shape, so that relative links hold on both sides. */
const drivePaths: PathMap = {
  inside(path) {
    const [, drive, rest] = /^(?:\\\\\?\\)?([a-z]):(\\.*)$/is.exec(win32.normalize(path)) ?? [];
    return drive && rest ? posix.resolve(`/mnt/${drive.toLowerCase()}${rest.replaceAll('\\', '/')}`) : path;
  },
  outside(path) {
    const [, drive, rest = '/'] = /^\/mnt\/([a-z])(\/.*)?$/s.exec(posix.normalize(path)) ?? [];
    return drive ? win32.resolve(`${drive.toUpperCase()}:${rest}`) : path;
  },
};

/** Where it can, a folder keeps its path, so that the CLI's records of it hold on both sides. */
export function containerPaths(platform: NodeJS.Platform): PathMap {
  return platform === 'win32' ? drivePaths : samePaths;
}
