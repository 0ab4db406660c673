import { Refusal } from '../../app/refusal';
import type { Machine } from './machine';
import { basename, dirname, isAbsolute, join, relative, resolve, stepsBetween } from './paths';
import { expandHome, homeFolder } from './variable';
import { whereabouts } from './wording';

/** The one true name of a folder that the user typed. */
export async function resolveFolder(machine: Machine, typed: string): Promise<string> {
  const home = homeFolder(machine.platform, await machine.environment()) ?? '~';
  const path = expandHome(typed, home);
  if (!isAbsolute(path)) throw new Refusal(`"${typed}" is not a full path. Start it from the root, or with ~.`);
  const real = await machine.realPath(path);
  if (!real)
    throw new Refusal(`The folder ${path} does not exist${whereabouts(machine)}. Create it, or choose another.`);
  if (!(await machine.stat(real))?.directory) throw new Refusal(`${path} is a file. Choose a folder.`);
  return real;
}

/** The root of the checkout that holds `folder`. A repository of dotfiles does not count. */
export async function checkoutAround(machine: Machine, folder: string): Promise<string | null> {
  const named = homeFolder(machine.platform, await machine.environment());
  const home = named && (await machine.realPath(named));
  for (let at = folder; at !== home && at !== dirname(at); at = dirname(at)) {
    if (await machine.stat(join(at, '.git'))) return at;
  }
  return null;
}

/** The root of the repository that holds `folder`, or else the folder itself. A worktree is its repository's. */
export async function projectOf(machine: Machine, folder: string): Promise<string> {
  const root = await checkoutAround(machine, folder);
  return root === null ? folder : ((await mainCheckoutOf(machine, root)) ?? root);
}

async function mainCheckoutOf(machine: Machine, root: string): Promise<string | null> {
  const shared = (await gitFoldersOf(machine, root))?.shared;
  return shared && basename(shared) === '.git' ? dirname(shared) : null;
}

/**
 * A checkout's own git folder, and the one that it shares with its repository's other worktrees. By the files that link
 * them, so that it needs no git.
 */
export async function gitFoldersOf(machine: Machine, root: string): Promise<{ own: string; shared: string } | null> {
  const link = join(root, '.git');
  if ((await machine.stat(link))?.directory) return { own: link, shared: link };
  const named = /^gitdir: (.+)/.exec((await machine.readText(link)) ?? '')?.[1];
  const own = named && (await machine.realPath(resolve(root, named)));
  if (!own) return null;
  const common = await machine.readText(join(own, 'commondir'));
  const shared = await machine.realPath(resolve(own, common?.trim() ?? ''));
  return shared ? { own, shared } : null;
}

/** Whether `path` is `folder`, or below it. */
export function isInside(folder: string, path: string): boolean {
  return stepsBetween(folder, path)[0] !== '..' && !isAbsolute(relative(folder, path));
}
