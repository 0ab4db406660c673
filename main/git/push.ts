import { Refusal } from '../../app/refusal';
import { refOf } from './branches';
import { type Checkout, git, gitValue } from './git';

/** Pushes a branch under its own name, never by force, and returns the remote. */
export async function pushBranch(checkout: Checkout, branch: string, base: string | undefined): Promise<string> {
  const setting = (key: string): Promise<string> => gitValue(checkout, ['config', '--default=', '--get', key]);
  const remotes = (await gitValue(checkout, ['remote'])).split('\n').filter(Boolean);
  const upstream = await setting(`branch.${branch}.remote`);
  const wishes = [
    await setting(`branch.${branch}.pushRemote`),
    await setting('remote.pushDefault'),
    upstream,
    'origin',
    base && (await setting(`branch.${base}.remote`)),
    remotes.length === 1 && remotes[0],
  ];
  const remote = wishes.find((wish) => wish && remotes.includes(wish));
  if (!remote) {
    const remedy = remotes.length === 0 ? 'Add one with git remote add.' : 'Name one in git config remote.pushDefault.';
    throw new Refusal(`The repository has no remote to push to. ${remedy}`);
  }
  const ref = refOf(branch);
  const tracking = upstream ? [] : ['--set-upstream'];
  await git(checkout, ['push', '--quiet', ...tracking, '--', remote, `${ref}:${ref}`], { asked: true });
  return remote;
}
