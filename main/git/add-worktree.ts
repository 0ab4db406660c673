import { branchInTheWay, freeBranch, slugOf } from '../../app/git/branch-name';
import type { Worktree } from '../../app/protocol/git';
import { Refusal } from '../../app/refusal';
import { join } from '../machines/paths';
import { type Branch, currentBranch, findBranch, listBranches, refOf } from './branches';
import { type Checkout, git } from './git';
import { removeWorktree } from './remove-worktree';

export interface WorktreeWish {
  /** The agent's, after which the branch is named unless `branch` is given. */
  readonly name: string;
  readonly branch?: string;
  readonly base?: string;
  /** The folder that will hold it. */
  readonly parent: string;
}

export interface WorktreePlan extends Worktree {
  /** Where its branch starts. */
  readonly commit: string;
}

/** The branch that a worktree would start from, or the reason why there can be none. */
export async function chooseBase(source: Checkout, wanted?: string): Promise<Branch> {
  const { root, unapprovedFilters } = source;
  // Without its filters a file would be checked out as it is stored, and be committed back mangled.
  if (unapprovedFilters.length > 0) {
    throw new Refusal(
      `This repository's own config runs a program on its files (the filter "${unapprovedFilters[0]}"). If you trust it, turn on git.filters for the project.`,
    );
  }
  const branches = await listBranches(source);
  if (branches.length === 0)
    throw new Refusal(`${root} has no commit yet, and a worktree starts from one. Commit first.`);
  const baseName = wanted ?? (await currentBranch(source));
  if (baseName === null) throw new Refusal(`No branch is checked out in ${root}. Switch to one, or name the base.`);
  return findBranch(branches, baseName);
}

/** Finds a branch and a folder that are free. */
export async function planWorktree(source: Checkout, wish: WorktreeWish): Promise<WorktreePlan> {
  const { machine } = source;
  const base = await chooseBase(source, wish.base);
  const names = (await listBranches(source)).map(({ name }) => name);
  const branch =
    wish.branch === undefined ? freeBranch(wish.name, names) : await checkBranch(source, wish.branch, names);

  await machine.makeFolder(wish.parent);
  const parent = (await machine.realPath(wish.parent)) ?? wish.parent;
  const stem = join(parent, slugOf(branch.replace(/^bellows\W/, '')));
  let folder = stem;
  for (let n = 2; await machine.stat(folder); n++) folder = `${stem}-${n}`;

  return { branch, base: base.name, folder, commit: base.commit };
}

export async function addWorktree(source: Checkout, { branch, folder, commit }: WorktreePlan): Promise<void> {
  // One --force takes over the entry of a worktree whose folder was deleted by hand.
  await git(source, ['worktree', 'add', '--quiet', '--force', '--no-track', '-b', branch, '--', folder, commit]);
}

/** Undoes as much of `addWorktree` as was done. A branch that has moved is kept. */
export async function takeBackWorktree(source: Checkout, { branch, folder, commit }: WorktreePlan): Promise<void> {
  await removeWorktree(source, folder);
  await git(source, ['update-ref', '-d', refOf(branch), commit], { accept: [0, 1] });
}

async function checkBranch(source: Checkout, typed: string, taken: readonly string[]): Promise<string> {
  const name = typed.trim();
  const { code } = await git(source, ['check-ref-format', refOf(name)], { accept: [0, 1] });
  if (code !== 0 || /^(-|@$|HEAD$)/.test(name))
    throw new Refusal(`"${name}" cannot name a branch. Leave out spaces, ~ ^ : ? * [ \\ and a leading dash.`);
  const other = branchInTheWay(name, taken);
  if (other)
    throw new Refusal(`There is already a branch named ${other}. Choose another name, or leave it to Bellows.`);
  return name;
}
