import { symlink } from 'node:fs/promises';
import { join } from 'node:path';
import { gitFoldersOf } from '../../machines/folders';
import type { Machine } from '../../machines/machine';
import type { Mount } from './mounts';

/** Where a worktree's container reads the repository's real git folder. */
const REAL = '/mnt/bellows-git';
/** Nothing in these names a command. */
const STORES = ['objects', 'refs', 'logs'];
const OPTIONAL_STORES = ['reftable', 'lfs'];
/** Read through links, since a mount of a file would go on showing the old one once git has replaced it. */
const LINKED = ['HEAD', 'index', 'config', 'hooks', 'info', 'shallow'];
/** To choose the place of a lock, git follows this many links and no more. */
const LINKS_FOLLOWED = 5;

const NO_COMMITS =
  'In a container it can commit only in a worktree of its own. Commit its work under Changes, or start an agent with a worktree.';

export interface GitMounts {
  readonly mounts: readonly Mount[];
  readonly limitations: readonly string[];
  /** Makes whatever they need. No container may be using them. */
  lay(): Promise<void>;
}

/**
 * Keeps an agent from all that tells this computer's git what to run. The top of a git folder can never be writable: a
 * new `config` or `commondir` could be put there. Git takes locks there all the same, so a worktree is given a stand-in
 * for it, in `scratch`. A main checkout has its index there too, and so gets no more than to read.
 */
export async function gitMountsFor(machine: Machine, root: string, scratch: string): Promise<GitMounts> {
  const link = join(root, '.git');
  const folders = await gitFoldersOf(machine, root);
  if (!folders || folders.own === folders.shared) {
    const mounts = [...new Set(folders ? [link, folders.shared] : [])].map((path) => ({ path, readOnly: true }));
    return { mounts, limitations: folders ? [NO_COMMITS] : [], lay: async () => undefined };
  }

  const { own, shared } = folders;
  const present = async (folder: string, names: readonly string[]): Promise<string[]> =>
    (await machine.list(folder)).filter((name) => names.includes(name)).sort();
  const stores = [...STORES, ...(await present(shared, OPTIONAL_STORES))];
  // Git takes a worktree with this folder for one that holds submodules, so others are given none.
  const modules = (await present(root, ['.gitmodules'])).map(() => join(own, 'modules'));
  const ownConfig = join(own, 'config.worktree');
  const guarded = [link, join(own, 'commondir'), join(own, 'gitdir'), ownConfig, ...modules];
  const standIn = join(scratch, 'stand-in');
  const chain = packedRefsChain(shared);

  return {
    mounts: [
      { from: shared, path: REAL, readOnly: true },
      { from: standIn, path: shared, readOnly: false },
      { from: join(scratch, 'links'), path: join(shared, chain.folder), readOnly: true },
      ...stores.map((name) => ({ path: join(shared, name), readOnly: false })),
      { path: join(shared, 'worktrees'), readOnly: true },
      { path: own, readOnly: false },
      ...guarded.map((path) => ({ path, readOnly: true })),
    ],
    limitations: [],
    async lay() {
      // What is missing cannot be covered, and the agent could make it.
      for (const folder of [...stores.map((name) => join(shared, name)), ...modules]) await machine.makeFolder(folder);
      if (!(await machine.stat(ownConfig))) await machine.write(ownConfig, '');

      await machine.remove(scratch);
      await machine.makeFolder(join(scratch, 'links'));
      // Or else Docker would make them, as root.
      for (const name of [...stores, 'worktrees', chain.folder]) await machine.makeFolder(join(standIn, name));
      for (const name of LINKED) await symlink(join(REAL, name), join(standIn, name));
      await symlink(chain.first, join(standIn, 'packed-refs'));
      for (const [index, target] of chain.between.entries()) await symlink(target, join(scratch, 'links', `${index}`));
      await symlink(join(REAL, 'packed-refs'), join(standIn, chain.last));
    },
  };
}

/**
 * Git locks `packed-refs` to delete any ref, as every cherry-pick and rebase does. The way to the real one is so long
 * that the lock falls beside `last`, in the stand-in. A rewrite must fail, or refs would be packed into a copy and lost:
 * the read-only `folder` has the name of the file that git would write first.
 */
function packedRefsChain(shared: string): { folder: string; first: string; between: string[]; last: string } {
  const last = 'read-only-packed-refs';
  const folder = `${last}.new`;
  const numbered = Array.from({ length: LINKS_FOLLOWED - 2 }, (_, index) => `${index + 1}`);
  return { folder, first: join(folder, '0'), between: [...numbered, join(shared, last)], last };
}
