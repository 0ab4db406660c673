import { type Checkout, git } from './git';

/** Deletes the folder, whatever it holds, and no branch. Git still refuses one that the user has locked. */
export async function removeWorktree(main: Checkout, folder: string): Promise<void> {
  // 128: its folder was deleted by hand, and git has forgotten it too.
  const accept = (await main.machine.stat(folder)) ? [0] : [0, 128];
  await git(main, ['worktree', 'remove', '--force', '--', folder], { accept });
}
