import { type PlatformPath, posix, win32 } from 'node:path';

export { basename, dirname, isAbsolute } from 'node:path';

/** Every other machine is POSIX, and a full path of Windows' own never starts with a slash. */
export function syntaxOf(platform: NodeJS.Platform, path: string): PlatformPath {
  return platform === 'win32' && !path.startsWith('/') ? win32 : posix;
}

// Node's own, for a path that may be on any machine. On Windows, Node's would put backslashes and a drive into it.

export function join(first: string, ...rest: string[]): string {
  return syntaxOf(process.platform, first).join(first, ...rest);
}

export function resolve(first: string, ...rest: string[]): string {
  return syntaxOf(process.platform, first).resolve(first, ...rest);
}

export function relative(from: string, to: string): string {
  return syntaxOf(process.platform, from).relative(from, to);
}

/** The names that lead from one folder to another. */
export function stepsBetween(from: string, to: string): string[] {
  return relative(from, to).split(syntaxOf(process.platform, from).sep).filter(Boolean);
}
