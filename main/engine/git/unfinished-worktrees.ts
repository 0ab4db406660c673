import { projectFolderOf } from '../../../app/projects';
import { messageOf, Refusal } from '../../../app/refusal';
import { takeBackWorktree } from '../../git/add-worktree';
import { readStatus } from '../../git/status';
import { reach } from '../context';
import type { Parts } from '../handlers/handler';
import type { Workspace } from '../storage/workspace';
import { isTenant } from './checkouts';

export type Unfinished = Workspace['value']['newWorktrees'][number];
type Needed = Pick<Parts, 'context' | 'checkouts' | 'roster' | 'workspace'>;

/** Comes before the worktree is made, so that no crash leaves one that the next engine does not know. */
export function noteWorktree(workspace: Workspace, worktree: Unfinished): void {
  workspace.update(({ newWorktrees }) => ({ newWorktrees: [...newWorktrees, worktree] }));
}

export function forgetWorktree(workspace: Workspace, { machine, folder }: Unfinished): void {
  workspace.update(({ newWorktrees }) => ({
    newWorktrees: newWorktrees.filter((other) => other.machine !== machine || other.folder !== folder),
  }));
}

/** Takes back the worktrees that the last engine did not finish. One that holds work is kept, and reported at each start. */
export async function clearUpWorktrees(parts: Needed): Promise<void> {
  const { context, checkouts, workspace } = parts;
  const jobs = workspace.value.newWorktrees.map((worktree) =>
    // Ahead of any new worktree of the project, so that a task which starts again finds its branch's name free.
    checkouts
      .change(worktree.machine, projectFolderOf(worktree), () => clearUp(parts, worktree))
      .catch((error) =>
        context.report(`Bellows quit while it was making the worktree ${worktree.folder}. ${messageOf(error)}`),
      ),
  );
  await Promise.all(jobs);
}

async function clearUp({ context, checkouts, roster, workspace }: Needed, worktree: Unfinished): Promise<void> {
  const { machine, project, folder, commit } = worktree;
  const agents = roster.all.filter(({ record }) => !record.archived || record.worktree);
  if (agents.some(({ record }) => isTenant(context, record, machine, folder)))
    return forgetWorktree(workspace, worktree);

  const there = (await reach(context, machine)).machine;
  if (await there.stat(folder)) {
    const { head, entries } = await readStatus(await checkouts.open({ machine, cwd: folder, project, worktree }));
    if (head !== commit || entries.length > 0)
      throw new Refusal('It has changes, so it is kept. Start an agent there, or run git worktree remove --force.');
  }
  if (await there.stat(projectFolderOf(worktree)))
    await takeBackWorktree(await checkouts.open({ machine, cwd: projectFolderOf(worktree), project }), worktree);
  forgetWorktree(workspace, worktree);
}
