import { Refusal } from '../../app/refusal';
import { join } from '../machines/paths';
import { ASKED_TIMEOUT, type Checkout, failure } from './git';
import { pushBranch } from './push';

export interface PullRequest {
  readonly branch: string;
  readonly base: string;
  readonly title?: string;
  readonly body?: string;
  readonly draft?: boolean;
}

/** Pushes the branch, has `gh` open a pull request for it, and returns its address. */
export async function openPullRequest(
  checkout: Checkout,
  { branch, base, title, body, draft }: PullRequest,
  scratch: string,
): Promise<string> {
  const { machine, env, root } = checkout;
  const file = await machine.which('gh', env);
  if (!file)
    throw new Refusal("A pull request needs GitHub's gh. Install it from cli.github.com, and run gh auth login.");
  await pushBranch(checkout, branch, base);

  const bodyFile = join(scratch, 'body');
  await machine.write(bodyFile, body ?? '');
  const args = [
    ...['pr', 'create', `--base=${base}`],
    ...(title?.trim() ? [`--title=${title.trim()}`] : ['--fill']),
    ...(title?.trim() || body?.trim() ? [`--body-file=${bodyFile}`] : []),
    ...(draft ? ['--draft'] : []),
  ];
  const ended = await machine.run({ file, args, cwd: root, env: { ...env, GH_PROMPT_DISABLED: '1' } }, ASKED_TIMEOUT);
  if (ended.code !== 0) throw failure(`${branch} is pushed, but gh`, ended);
  return ended.stdout.trim().split('\n').at(-1) ?? '';
}
