import { Refusal } from '../../app/refusal';
import { type Checkout, git, gitValue } from './git';

/** In full, a branch cannot be taken for a tag, a file or an option. */
export const refOf = (branch: string): string => `refs/heads/${branch}`;

export interface Branch {
  readonly name: string;
  readonly commit: string;
  /** Where it is checked out. */
  readonly folder: string | null;
}

export async function listBranches(checkout: Checkout): Promise<Branch[]> {
  const format = '--format=%(refname:lstrip=2)%00%(objectname)%00%(worktreepath)%00';
  const { stdout } = await git(checkout, ['for-each-ref', format, 'refs/heads']);
  return stdout
    .split('\0\n')
    .slice(0, -1)
    .map((record) => {
      const [name = '', commit = '', folder] = record.split('\0');
      return { name, commit, folder: folder || null };
    });
}

export function findBranch(branches: readonly Branch[], name: string): Branch {
  const branch = branches.find((candidate) => candidate.name === name);
  if (!branch) throw new Refusal(`The repository has no branch named "${name}". Make it with git branch.`);
  return branch;
}

/** Null when none is checked out. */
export async function currentBranch(checkout: Checkout): Promise<string | null> {
  return (await gitValue(checkout, ['branch', '--show-current'])) || null;
}

export async function requireBranch(checkout: Checkout): Promise<string> {
  const branch = await currentBranch(checkout);
  if (branch === null) throw new Refusal(`No branch is checked out in ${checkout.root}. Switch to one first.`);
  return branch;
}

/** The last commit that the checkout shares with `base`. */
export async function forkPoint(checkout: Checkout, base: string): Promise<string> {
  const commit = await gitValue(checkout, ['merge-base', 'HEAD', refOf(base)], { accept: [0, 1, 128] });
  if (commit) return commit;
  throw new Refusal(
    `The base branch ${base} is gone, or shares no commit with this one. Make it again with git branch.`,
  );
}
