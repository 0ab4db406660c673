import type { Removal } from '../../app/protocol/git';
import { join } from '../machines/paths';
import { refOf } from './branches';
import { type Checkout, gitValue, gitValues } from './git';
import { openCheckout } from './open';
import { LARGE_BYTES } from './snapshot';
import { readStatus } from './status';
import { listSubmodules } from './submodules';

const WHY = { changed: 'uncommitted', conflicted: 'uncommitted', untracked: 'untracked', ignored: 'ignored' } as const;

/** Whatever exists only in this worktree's folder. An ignored file that `mainRoot` has too, unchanged, does not. */
export async function lostWith(worktree: Checkout, mainRoot: string): Promise<Removal['lost']> {
  const lost = new Map<string, Removal['lost'][number]['why']>();
  for (const { path, kind } of (await readStatus(worktree, { ignored: true })).entries) {
    if (kind !== 'ignored' || !(await isCopy(worktree, mainRoot, path))) lost.set(path, WHY[kind]);
  }
  for (const path of await overlookedEdits(worktree)) lost.set(path, 'uncommitted');
  for (const path of await submodulesWithWork(worktree)) lost.set(path, 'submodule');
  return [...lost].map(([path, why]) => ({ path, why }));
}

/** The subjects of a branch's commits that neither its base nor any remote has. */
export function commitsOnlyOn(checkout: Checkout, branch: string, base: string): Promise<string[]> {
  const range = ['--ignore-missing', refOf(branch), '--not', refOf(base), '--remotes', '--'];
  return gitValues(checkout, ['log', '-z', '--format=%s', ...range]);
}

/** Whether HEAD is a commit that no branch or tag would keep. */
export async function hasLooseCommits(checkout: Checkout): Promise<boolean> {
  const args = ['rev-list', '-1', '--ignore-missing', 'HEAD', '--not', '--branches', '--tags', '--remotes', '--'];
  return (await gitValue(checkout, args)) !== '';
}

/** Those that `status` does not show, since the file is marked skip-worktree or assume-unchanged. */
async function overlookedEdits(checkout: Checkout): Promise<string[]> {
  const edited: string[] = [];
  for (const entry of await gitValues(checkout, ['ls-files', '-z', '-v', '--stage'])) {
    const [, stored, path] = /^[Sa-z] 100\d+ (\w+) \d\t(.*)$/s.exec(entry) ?? [];
    if (!path || !(await checkout.machine.stat(join(checkout.root, path)))) continue;
    if ((await gitValue(checkout, ['hash-object', '--', path], { accept: [0, 128] })) !== stored) edited.push(path);
  }
  return edited;
}

/** A submodule's repository lives inside the worktree's, and goes with it. */
async function submodulesWithWork(parent: Checkout): Promise<string[]> {
  const found: string[] = [];
  for (const { path, checkedOut } of await listSubmodules(parent)) {
    const folder = join(parent.root, path);
    const holdsWork = checkedOut
      ? await hasOwnWork(await openCheckout(parent.machine, folder, false))
      : (await parent.machine.list(folder)).length > 0;
    if (holdsWork) found.push(path);
  }
  return found;
}

async function hasOwnWork(submodule: Checkout): Promise<boolean> {
  return (
    (await readStatus(submodule, { ignored: true })).entries.length > 0 ||
    (await gitValue(submodule, ['rev-list', '-1', '--all', '--not', '--remotes', '--tags'])) !== '' ||
    (await submodulesWithWork(submodule)).length > 0
  );
}

async function isCopy({ machine, root }: Checkout, mainRoot: string, path: string): Promise<boolean> {
  const [here, there] = await Promise.all(
    [root, mainRoot].map(async (folder) => {
      const file = await machine.stat(join(folder, path));
      return file && !file.directory && file.size <= LARGE_BYTES && machine.read(join(folder, path), 0, file.size);
    }),
  );
  return Boolean(here && there && here.equals(there));
}
