import type { Environment } from './machine';

/** Windows ignores the case of a variable's name. */
export function sameVariable(platform: NodeJS.Platform, a: string, b: string): boolean {
  return platform === 'win32' ? a.toUpperCase() === b.toUpperCase() : a === b;
}

export function variable(platform: NodeJS.Platform, env: Environment, name: string): string | undefined {
  return Object.entries(env).findLast(([key]) => sameVariable(platform, key, name))?.[1];
}

export function homeFolder(platform: NodeJS.Platform, env: Environment): string | undefined {
  return variable(platform, env, platform === 'win32' ? 'USERPROFILE' : 'HOME');
}

/** Puts `home` in the place of a leading `~`. */
export function expandHome(path: string, home: string): string {
  return path.replace(/^~(?=$|[\\/])/, () => home);
}
