import { slugOf } from '../../../app/git/branch-name';
import { projectFolderOf } from '../../../app/projects';
import type { Worktree } from '../../../app/protocol/git';
import { Refusal } from '../../../app/refusal';
import { resolveSetting } from '../../../app/settings/resolve';
import { addWorktree, planWorktree, takeBackWorktree, type WorktreeWish } from '../../git/add-worktree';
import { resolveFolder } from '../../machines/folders';
import { basename, join, relative } from '../../machines/paths';
import { reach } from '../context';
import type { Parts } from '../handlers/handler';
import { furnish } from './furnish';
import { forgetWorktree, noteWorktree, type Unfinished } from './unfinished-worktrees';

interface Wish extends Omit<WorktreeWish, 'parent'> {
  readonly machine: string | null;
  readonly cwd: string;
  readonly project: string;
  readonly clone?: string;
}

/** Makes a worktree that is ready to work in, and starts an agent there. If either fails, the worktree is taken back. */
export async function inNewWorktree<T>(
  { context, checkouts, workspace }: Parts,
  wish: Wish,
  start: (place: { cwd: string; worktree: Worktree }) => Promise<T>,
): Promise<T> {
  const { machine, settings, site } = await reach(context, wish.machine);
  const { cwd, project, clone } = wish;
  const source = await checkouts.open(wish);
  const chosen = resolveSetting('worktree.folder', settings.scopes, { project }).value;
  const home = chosen ? await resolveFolder(machine, chosen) : join(site.folder, 'worktrees');
  const parent = join(home, slugOf(basename(projectFolderOf(wish))));
  const inTurn = <R>(job: () => Promise<R>): Promise<R> => checkouts.change(wish.machine, projectFolderOf(wish), job);
  const takeBack = async (planned: Unfinished): Promise<void> => {
    await takeBackWorktree(source, planned);
    forgetWorktree(workspace, planned);
  };

  const planned = await inTurn(async () => {
    const plan = { ...(await planWorktree(source, { ...wish, parent })), machine: wish.machine, project, clone };
    noteWorktree(workspace, plan);
    await addWorktree(source, plan).catch((error) => failAfter(takeBack(plan), error));
    return plan;
  });
  const { branch, base, folder } = planned;
  const below = relative(source.root, cwd);
  let started: T;
  try {
    if (!(await machine.stat(join(folder, below))))
      throw new Refusal(`${below} is not committed on ${base}, so a worktree lacks it. Commit it first.`);
    await furnish(context, wish, source, { ...source, root: folder }, below);
    started = await start({ cwd: join(folder, below), worktree: { branch, base, folder } });
  } catch (error) {
    return failAfter(
      inTurn(() => takeBack(planned)),
      error,
    );
  }
  forgetWorktree(workspace, planned);
  return started;
}

/** The first failure is the one to tell. What cannot be taken back now stays noted, for the next start. */
async function failAfter(takingBack: Promise<void>, error: unknown): Promise<never> {
  await Promise.allSettled([takingBack]);
  throw error;
}
