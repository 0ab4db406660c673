import { join, posix } from 'node:path';
import { gitFoldersOf } from '../../machines/folders';
import type { Machine } from '../../machines/machine';
import { type Mount, mountOf } from './mounts';
import type { PathMap } from './path-map';

/** Where a worktree's container reads the repository's real git folder. */
const REAL = '/mnt/bellows-git';
/** Nothing in these names a command. */
const STORES = ['objects', 'refs', 'logs'];
const OPTIONAL_STORES = ['reftable', 'lfs'];
/** Read through links, since a mount of a file would go on showing the old one once git has replaced it. */
const LINKED = ['HEAD', 'index', 'config', 'hooks', 'info', 'shallow'];
/** To choose the place of a lock, git follows this many links and no more. */
const LINKS_FOLLOWED = 5;
const LAST_LINK = 'read-only-packed-refs';
/** The file that git would write first, to rewrite `packed-refs`. */
const REWRITE = `${LAST_LINK}.new`;
/** Takes a folder, then each link's name and target. */
const MAKE_LINKS =
  'cd "$1"; shift; while [ $# -gt 0 ]; do [ -L "$1" ] || [ -e "$1" ] || ln -s "$2" "$1"; shift 2; done';

const NO_COMMITS =
  'In a container it can commit only in a worktree of its own. Commit its work under Changes, or start an agent with a worktree.';

export interface GitMounts {
  readonly mounts: readonly Mount[];
  readonly limitations: readonly string[];
  /** Makes whatever they need. No container may be using them. */
  lay(): Promise<void>;
  /** A command that finishes that from inside, since Windows lets few users make a link. It may be run again. */
  readonly finish: readonly string[] | null;
}

/**
 * Keeps an agent from all that tells this computer's git what to run. The top of a git folder can never be writable: a
 * new `config` or `commondir` could be put there. Git takes locks there all the same, so a worktree is given a stand-in
 * for it, in `scratch`. A main checkout has its index there too, and so gets no more than to read.
 */
export async function gitMountsFor(
  machine: Machine,
  paths: PathMap,
  root: string,
  scratch: string,
): Promise<GitMounts> {
  const folders = await gitFoldersOf(machine, root);
  if (!folders) return { mounts: [], limitations: [], lay: async () => undefined, finish: null };
  const { own, shared } = folders;
  const link = join(root, '.git');
  const toOwn = { [link]: `gitdir: ${paths.inside(own)}` };
  if (own === shared) {
    const pointers = pointersFor(machine, paths, scratch, own === link ? {} : toOwn);
    const mounts = [mountOf(paths, shared, 'read'), ...pointers.mounts];
    return { mounts, limitations: [NO_COMMITS], lay: pointers.lay, finish: null };
  }

  const present = async (folder: string, names: readonly string[]): Promise<string[]> =>
    (await machine.list(folder)).filter((name) => names.includes(name)).sort();
  const stores = [...STORES, ...(await present(shared, OPTIONAL_STORES))];
  // Git takes a worktree with this folder for one that holds submodules, so others are given none.
  const modules = (await present(root, ['.gitmodules'])).map(() => join(own, 'modules'));
  const ownConfig = join(own, 'config.worktree');
  const standIn = join(scratch, 'stand-in');
  const empty = join(scratch, 'empty');
  const pointers = pointersFor(machine, paths, scratch, {
    ...toOwn,
    [join(own, 'commondir')]: paths.inside(shared),
    [join(own, 'gitdir')]: paths.inside(link),
  });
  const links = [...LINKED.map((name) => [name, posix.join(REAL, name)]), ...packedRefsChain()];

  return {
    mounts: [
      { from: shared, path: REAL, readOnly: true },
      mountOf(paths, shared, 'write', standIn),
      mountOf(paths, join(shared, REWRITE), 'read', empty),
      ...stores.map((name) => mountOf(paths, join(shared, name), 'write')),
      mountOf(paths, join(shared, 'worktrees'), 'read'),
      mountOf(paths, own, 'write'),
      ...[ownConfig, ...modules].map((path) => mountOf(paths, path, 'read')),
      ...pointers.mounts,
    ],
    limitations: [],
    async lay() {
      // What is missing cannot be covered, and the agent could make it.
      for (const folder of [...stores.map((name) => join(shared, name)), ...modules]) await machine.makeFolder(folder);
      if (!(await machine.stat(ownConfig))) await machine.write(ownConfig, '');

      await machine.remove(scratch);
      await pointers.lay();
      await machine.makeFolder(empty);
      // Or else Docker would make them, as root.
      for (const name of [...stores, 'worktrees', REWRITE]) await machine.makeFolder(join(standIn, name));
    },
    finish: ['/bin/sh', '-ec', MAKE_LINKS, 'sh', paths.inside(shared), ...links.flat()],
  };
}

/** Covers files that name a folder by this computer's path with read-only ones, of these `lines`. */
function pointersFor(
  machine: Machine,
  paths: PathMap,
  scratch: string,
  lines: Readonly<Record<string, string>>,
): Pick<GitMounts, 'mounts' | 'lay'> {
  const pointers = Object.entries(lines).map(([at, line], index) => ({
    at,
    line,
    file: join(scratch, `pointer-${index}`),
  }));
  return {
    mounts: pointers.map(({ at, file }) => mountOf(paths, at, 'read', file)),
    async lay() {
      for (const { line, file } of pointers) await machine.write(file, `${line}\n`);
    },
  };
}

/**
 * Git locks `packed-refs` to delete any ref, as every cherry-pick and rebase does. The way to the real one is so long
 * that the lock falls beside `LAST_LINK`, in the stand-in. A rewrite must fail, or refs would be packed into a copy and
 * lost, so `REWRITE` is a read-only folder.
 */
function packedRefsChain(): string[][] {
  const between = Array.from({ length: LINKS_FOLLOWED - 1 }, (_, index) => `packed-refs-${index + 1}`);
  const names = ['packed-refs', ...between, LAST_LINK];
  return names.map((name, index) => [name, names[index + 1] ?? posix.join(REAL, 'packed-refs')]);
}
