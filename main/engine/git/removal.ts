import { listed } from '../../../app/git/wording';
import { projectFolderOf } from '../../../app/projects';
import type { Removal } from '../../../app/protocol/git';
import { Refusal } from '../../../app/refusal';
import { currentBranch } from '../../git/branches';
import { commitsOnlyOn, hasLooseCommits, lostWith } from '../../git/losses';
import { removeWorktree } from '../../git/remove-worktree';
import type { Agent } from '../agent/agent';
import { reach } from '../context';
import type { Parts } from '../handlers/handler';
import { isTenant, worktreeOf } from './checkouts';

export async function planRemoval(parts: Parts, agent: Agent): Promise<Removal> {
  const { context, checkouts } = parts;
  const { machine, project } = agent.record;
  const { folder, base, branch: first } = worktreeOf(agent.record);
  const here = (await (await reach(context, machine)).machine.stat(folder)) && (await checkouts.open(agent.record));
  if (here && (await hasLooseCommits(here)))
    throw new Refusal(`${folder} has commits that are on no branch. Keep them with git switch -c NAME there.`);
  const branch = (here && (await currentBranch(here))) ?? first;
  return {
    running: tenantsOf(parts, machine, folder).flatMap(({ view }) => (view.state === 'exited' ? [] : view.name)),
    lost: here ? await lostWith(here, projectFolderOf(agent.record)) : [],
    branch,
    commits: await commitsOnlyOn(
      here ?? (await checkouts.open({ machine, cwd: projectFolderOf(agent.record), project })),
      branch,
      base,
    ),
  };
}

/** Loses only the paths in `lose`. */
export async function removeWorktreeOf(parts: Parts, agent: Agent, lose: readonly string[]): Promise<void> {
  const { roster, checkouts } = parts;
  const { machine, project } = agent.record;
  const { folder } = worktreeOf(agent.record);
  const accepted = new Set(lose);
  const check = async (): Promise<void> => {
    const unseen = (await planRemoval(parts, agent)).lost.map(({ path }) => path).filter((path) => !accepted.has(path));
    if (unseen.length > 0)
      throw new Refusal(
        `Removing the worktree would lose ${listed(unseen)}. Commit what matters, or confirm the loss.`,
      );
  };

  // Once so that a refusal stops nobody, and again for whatever was written meanwhile.
  await check();
  const tenants = tenantsOf(parts, machine, folder);
  await Promise.all(tenants.map((tenant) => tenant.life.stop()));
  await checkouts.change(machine, folder, async () => {
    await check();
    const main = await checkouts.open({ machine, cwd: projectFolderOf(agent.record), project });
    await checkouts.change(machine, main.root, () => removeWorktree(main, folder));
  });
  roster.dropWorktree(agent);
  await Promise.all(tenants.map((tenant) => roster.archive(tenant)));
}

/** Its owner, and any reviewer or shell that was started there. */
function tenantsOf({ context, roster }: Parts, machine: string | null, folder: string): Agent[] {
  return roster.active.filter(({ record }) => isTenant(context, record, machine, folder));
}
