import { listed } from '../../app/git/wording';
import { Refusal } from '../../app/refusal';
import type { Span } from './diff';
import { type Checkout, gitValue, gitValues } from './git';
import { readStatus } from './status';

/** Why git would not move a checkout over `span`, if the cause is the work in it. Git's own words may be in any language. */
export async function explainRefusal(checkout: Checkout, { from, to }: Span): Promise<Refusal | null> {
  const { root } = checkout;
  const { entries } = await readStatus(checkout, { ignored: true });
  const merging = await gitValue(checkout, ['rev-parse', '--quiet', '--verify', 'MERGE_HEAD'], { accept: [0, 1] });
  const conflicts = entries.filter(({ kind }) => kind === 'conflicted').map(({ path }) => path);
  if (merging || conflicts.length > 0) {
    const what = merging ? 'an unfinished merge' : `conflicts in ${listed(conflicts)}`;
    return new Refusal(`${root} has ${what}, so nothing was changed. Finish or abort that, and try again.`);
  }

  const files = new Set(await gitValues(checkout, ['diff-tree', '-r', '-z', '--name-only', from, to]));
  const folders = new Set([...files].flatMap(foldersOf));
  // A file is also in the way of a folder of its name, and a folder of a file.
  const paths = entries
    .map(({ path }) => path.replace(/\/$/, ''))
    .filter((path) => folders.has(path) || [path, ...foldersOf(path)].some((each) => files.has(each)));
  if (paths.length === 0) return null;
  return new Refusal(
    `The merge would overwrite uncommitted work in ${root}, so nothing was changed. Commit, stash or move ${listed(paths)}, and try again.`,
  );
}

function foldersOf(path: string): string[] {
  return [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index));
}
