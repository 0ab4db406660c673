import { isInside } from '../machines/folders';
import { dirname, join } from '../machines/paths';
import { type Checkout, gitValues } from './git';

/**
 * Copies the files that match `patterns` and that git ignores. Returns those that it left out: links that lead outside
 * the repository, and files that the new checkout does not ignore, where they would be committed.
 */
export async function copyIgnored(from: Checkout, to: Checkout, patterns: readonly string[]): Promise<string[]> {
  if (patterns.length === 0) return [];
  const { machine } = from;
  const untracked = ['ls-files', '-z', '--others', '--exclude-standard'];
  const matching = ['--', ...patterns.map((pattern) => `:(glob)${pattern}`)];
  const leftOut: string[] = [];
  for (const path of await gitValues(from, [...untracked, '--ignored', ...matching])) {
    const source = await machine.realPath(join(from.root, path));
    const target = join(to.root, path);
    if (await machine.stat(target)) continue;
    if (source && isInside(from.root, source) && (await staysInside(to, target))) await machine.copy(source, target);
    else leftOut.push(path);
  }
  const exposed = await gitValues(to, [...untracked, ...matching]);
  for (const path of exposed) await machine.remove(join(to.root, path));
  return [...leftOut, ...exposed];
}

/** A commit may hold a link where the other checkout has a folder. */
async function staysInside({ machine, root }: Checkout, path: string): Promise<boolean> {
  let real: string | null = null;
  for (let folder = dirname(path); real === null; folder = dirname(folder)) real = await machine.realPath(folder);
  return isInside(root, real);
}
