import { basename, join, posix, relative, sep } from 'node:path';
import { slugOf } from '../../../app/git/branch-name';
import { listed } from '../../../app/git/wording';
import type { Worktree } from '../../../app/protocol/git';
import { Refusal } from '../../../app/refusal';
import { resolveSetting } from '../../../app/settings/resolve';
import { addWorktree, planWorktree, takeBackWorktree, type WorktreeWish } from '../../git/add-worktree';
import { copyIgnored } from '../../git/copy-ignored';
import { ASKED_TIMEOUT, type Checkout, failure } from '../../git/git';
import { listSubmodules } from '../../git/submodules';
import { resolveFolder } from '../../machines/folders';
import { variable } from '../../machines/variable';
import { type Context, reach } from '../context';
import type { Parts } from '../handlers/handler';
import { forgetWorktree, noteWorktree, type Unfinished } from './unfinished-worktrees';

interface Wish extends Omit<WorktreeWish, 'parent'> {
  readonly machine: string | null;
  readonly cwd: string;
  readonly project: string;
}

/** Makes a worktree that is ready to work in, and starts an agent there. If either fails, the worktree is taken back. */
export async function inNewWorktree<T>(
  { context, checkouts, workspace }: Parts,
  wish: Wish,
  start: (place: { cwd: string; worktree: Worktree }) => Promise<T>,
): Promise<T> {
  const { machine, settings, site } = await reach(context, wish.machine);
  const { cwd, project } = wish;
  const source = await checkouts.open(wish);
  const chosen = resolveSetting('worktree.folder', settings.scopes, { project }).value;
  const home = chosen ? await resolveFolder(machine, chosen) : join(site.folder, 'worktrees');
  const parent = join(home, slugOf(basename(project)));
  const inTurn = <R>(job: () => Promise<R>): Promise<R> => checkouts.change(wish.machine, project, job);
  const takeBack = async (planned: Unfinished): Promise<void> => {
    await takeBackWorktree(source, planned);
    forgetWorktree(workspace, planned);
  };

  const planned = await inTurn(async () => {
    const plan = { ...(await planWorktree(source, { ...wish, parent })), machine: wish.machine, project };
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
    await furnish(context, project, source, { ...source, root: folder }, below);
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

async function furnish(
  { settings, report }: Context,
  project: string,
  source: Checkout,
  fresh: Checkout,
  below: string,
): Promise<void> {
  const wanted = resolveSetting('worktree.copy', settings.scopes, { project }).value;
  const patterns = wanted.flatMap((pattern) => [pattern, posix.join(...below.split(sep), pattern)]);
  const leftOut = await copyIgnored(source, fresh, patterns);
  if (leftOut.length > 0) {
    report(
      `Worktrees of ${project} lack ${listed(leftOut)}. A file is copied only if it lies inside the repository and a committed .gitignore names it.`,
    );
  }
  const command = resolveSetting('worktree.setup', settings.scopes, { project }).value;
  if (command) await runSetUp(fresh, command, project);
  const empty = (await listSubmodules(fresh)).filter(({ checkedOut }) => !checkedOut).map(({ path }) => path);
  if (empty.length > 0) {
    report(
      `Worktrees of ${project} start with empty submodules: ${listed(empty)}. To fill them, put "git submodule update --init --recursive" in the project's set-up command.`,
    );
  }
}

/** The line is the user's own, written for their shell. */
async function runSetUp({ machine, env, root }: Checkout, line: string, project: string): Promise<void> {
  const windows = machine.platform === 'win32';
  const shell = windows ? 'powershell' : (variable(machine.platform, env, 'SHELL') ?? 'sh');
  const file = (await machine.which(shell, env)) ?? shell;
  // By default Windows runs no script, and to PowerShell `npm` is one.
  const args = windows ? ['-NoProfile', '-ExecutionPolicy', 'Bypass', '-Command', line] : ['-c', line];
  const ended = await machine.run({ file, args, cwd: root, env: { ...env, BELLOWS_PROJECT: project } }, ASKED_TIMEOUT);
  if (ended.code !== 0) throw failure("The project's set-up command", ended);
}
