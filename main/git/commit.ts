import { listed } from '../../app/git/wording';
import { Refusal } from '../../app/refusal';
import { join } from '../machines/paths';
import { type Checkout, git, gitValue } from './git';
import { indexCopy, readLayout } from './layout';
import { readStatus } from './status';

/** Commits every change, and returns the commit. If a hook refuses it, what was staged is as it was. */
export async function commitAll(checkout: Checkout, message: string, scratch: string): Promise<string | null> {
  const { entries } = await readStatus(checkout);
  if (entries.length === 0) return null;
  const conflicts = entries.filter(({ kind }) => kind === 'conflicted').map(({ path }) => path);
  if (conflicts.length > 0)
    throw new Refusal(`There are unresolved conflicts in ${listed(conflicts)}. Resolve them, and git add them.`);

  const messageFile = join(scratch, 'message');
  await checkout.machine.write(messageFile, message);
  const env = await indexCopy(checkout, await readLayout(checkout), join(scratch, 'index'));
  await git(checkout, ['add', '--all'], { asked: true, env });
  await git(checkout, ['commit', '--cleanup=whitespace', '--file', messageFile], { asked: true, env });
  // Given a path, it only brings the index level with the commit, and leaves a rebase or a cherry-pick alone.
  await git(checkout, ['reset', '--quiet', '--', '.'], { asked: true });
  return gitValue(checkout, ['rev-parse', 'HEAD']);
}
