import { posix, sep } from 'node:path';
import type { AgentRecord } from '../../../app/agent/view';
import { listed } from '../../../app/git/wording';
import { projectFolderOf } from '../../../app/projects';
import { resolveSetting } from '../../../app/settings/resolve';
import { copyIgnored } from '../../git/copy-ignored';
import { ASKED_TIMEOUT, type Checkout, failure } from '../../git/git';
import { listSubmodules } from '../../git/submodules';
import { variable } from '../../machines/variable';
import type { Context } from '../context';

/** Gives a fresh worktree its ignored files, and runs the set-up command. The agent will work `below` its root. */
export async function furnish(
  { settings, report }: Context,
  owner: Pick<AgentRecord, 'project' | 'clone'>,
  source: Checkout,
  fresh: Checkout,
  below: string,
): Promise<void> {
  const { project } = owner;
  const wanted = resolveSetting('worktree.copy', settings.scopes, { project }).value;
  const patterns = wanted.flatMap((pattern) => [pattern, posix.join(...below.split(sep), pattern)]);
  const leftOut = await copyIgnored(source, fresh, patterns);
  if (leftOut.length > 0) {
    report(
      `Worktrees of ${project} lack ${listed(leftOut)}. A file is copied only if it lies inside the repository and a committed .gitignore names it.`,
    );
  }
  const command = resolveSetting('worktree.setup', settings.scopes, { project }).value;
  if (command) await runSetUp(fresh, command, projectFolderOf(owner));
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
