import type { MergeOutcome } from '../../app/protocol/git';
import { Refusal } from '../../app/refusal';
import type { Environment } from '../machines/machine';
import { type Branch, currentBranch, findBranch, listBranches, refOf } from './branches';
import { type Checkout, git, gitValue } from './git';
import { explainRefusal } from './in-the-way';
import { objectsIn, readLayout } from './layout';
import { requireGit } from './open';

/** The first with `merge-tree --write-tree`. */
const OLDEST = '2.38';

/**
 * Merges one branch into another. The merge is made apart from any checkout, and the branch then only moves forward,
 * so it either happens whole or changes nothing.
 */
export async function mergeBranch(
  checkout: Checkout,
  names: { readonly from: string; readonly into: string },
  scratch: string,
): Promise<MergeOutcome> {
  await requireGit(checkout, OLDEST, 'Merging');
  const branches = await listBranches(checkout);
  const [from, into] = [findBranch(branches, names.from), findBranch(branches, names.into)];
  const shared = await gitValue(checkout, ['merge-base', from.commit, into.commit], { accept: [0, 1] });
  if (shared === from.commit) return { kind: 'up-to-date' };

  let commit = from.commit;
  if (shared !== into.commit) {
    // A trial, whose conflicted files must not end up among the repository's objects.
    const aside = objectsIn(checkout, scratch, (await readLayout(checkout)).objects);
    const { conflicts } = await mergeTrees(checkout, from, into, aside);
    if (conflicts) return { kind: 'conflict', paths: conflicts };
    commit = await mergeCommit(checkout, from, into);
  }
  await moveForward(checkout, into, commit);
  return { kind: 'merged' };
}

async function mergeTrees(
  checkout: Checkout,
  from: Branch,
  into: Branch,
  env?: Environment,
): Promise<{ tree: string; conflicts: string[] | null }> {
  const args = ['merge-tree', '--write-tree', '-z', '--name-only', '--no-messages', into.commit, from.commit];
  const { code, stdout } = await git(checkout, args, { asked: true, accept: [0, 1], env });
  const [tree = '', ...paths] = stdout.split('\0').filter(Boolean);
  return { tree, conflicts: code === 0 ? null : paths };
}

async function mergeCommit(checkout: Checkout, from: Branch, into: Branch): Promise<string> {
  const { tree } = await mergeTrees(checkout, from, into);
  // Unlike `merge`, `commit-tree` does not read this setting.
  const signs = await gitValue(checkout, ['config', '--type=bool', '--default=false', 'commit.gpgSign']);
  const message = `Merge branch '${from.name}' into ${into.name}`;
  const args = ['-p', into.commit, '-p', from.commit, '-m', message, ...(signs === 'true' ? ['--gpg-sign'] : [])];
  return gitValue(checkout, ['commit-tree', ...args, tree], { asked: true });
}

/** Git refuses if the branch has moved meanwhile, or if a file with changes of its own is in the way. */
async function moveForward(checkout: Checkout, { name, folder, commit: from }: Branch, commit: string): Promise<void> {
  if (folder === null) {
    const only = ['--no-tags', '--no-write-fetch-head', '--no-recurse-submodules', '--no-auto-gc'];
    await git(checkout, ['fetch', '--quiet', ...only, '.', `${commit}:${refOf(name)}`], { asked: true });
    return;
  }
  const there = { ...checkout, root: folder };
  if (!(await checkout.machine.stat(folder)) || (await currentBranch(there)) !== name)
    throw new Refusal(`${name} was checked out in ${folder}, and is no longer. Run git worktree prune, and try again.`);
  const only = ['--ff-only', '--no-squash', '--no-autostash', '--no-overwrite-ignore'];
  await git(there, ['merge', '--quiet', ...only, commit], { asked: true }).catch(async (error) => {
    throw (await explainRefusal(there, { from, to: commit })) ?? error;
  });
}
