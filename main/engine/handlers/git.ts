import { commentsMessage, conflictMessage } from '../../../app/git/messages';
import { listed } from '../../../app/git/wording';
import { projectFolderOf } from '../../../app/projects';
import { Refusal } from '../../../app/refusal';
import { requireBranch } from '../../git/branches';
import { commitAll } from '../../git/commit';
import type { Checkout } from '../../git/git';
import { mergeBranch } from '../../git/merge';
import { openPullRequest } from '../../git/pull-request';
import { pushBranch } from '../../git/push';
import { readStatus } from '../../git/status';
import type { Agent } from '../agent/agent';
import { askForReview } from '../git/ask-for-review';
import { worktreeOf } from '../git/checkouts';
import { planRemoval, removeWorktreeOf } from '../git/removal';
import { say } from '../git/say';
import type { Handlers, Parts } from './handler';

export function gitHandlers(parts: Parts): Handlers<'git'> {
  const { context, roster, checkouts, changes } = parts;

  /** The agent's counts are fresh by the time it resolves. */
  async function change<T>(
    name: string,
    job: (checkout: Checkout, scratch: string, agent: Agent) => Promise<T>,
  ): Promise<T> {
    const agent = roster.find(name);
    const { record } = agent;
    const result = await checkouts.change(
      record.machine,
      record.worktree?.folder ?? projectFolderOf(record),
      async (scratch) => job(await checkouts.open(record), scratch, agent),
    );
    if (record.worktree) await Promise.allSettled([changes.read(agent, 'base')]);
    // A merge moves the base, which may be another agent's branch.
    for (const other of roster.active) if (other.record.project === record.project) changes.recountSoon(other);
    return result;
  }

  return {
    async 'git.changes'({ agent: name, scope = 'base' }) {
      const agent = roster.find(name);
      const list = await changes.read(agent, scope);
      changes.of(agent).shown();
      return list;
    },
    'git.fileDiff': ({ agent, ...file }) => changes.of(roster.find(agent)).hunks(file),
    'git.patch': ({ agent, scope = 'base' }) => changes.of(roster.find(agent)).patch(scope),
    'git.recount': ({ agent }) => changes.recountSoon(roster.find(agent)),

    'git.commit': ({ agent, message }) => change(agent, (checkout, scratch) => commitAll(checkout, message, scratch)),
    'git.update': ({ agent }) =>
      change(agent, async (checkout, scratch, { record, facts }) => {
        const { base } = worktreeOf(record);
        if (facts.turn) throw new Refusal(`${record.name} is at work on these files. Update once its turn has ended.`);
        return mergeBranch(checkout, { from: base, into: await requireBranch(checkout) }, scratch);
      }),
    'git.merge': ({ agent }) =>
      change(agent, async (checkout, _scratch, { record }) => {
        const { base } = worktreeOf(record);
        const left = (await readStatus(checkout)).entries.map(({ path }) => path);
        if (left.length > 0) throw new Refusal(`${record.name} has not committed ${listed(left)}. Commit first.`);
        const from = await requireBranch(checkout);
        return checkouts.change(record.machine, projectFolderOf(record), (scratch) =>
          mergeBranch(checkout, { from, into: base }, scratch),
        );
      }),
    'git.push': ({ agent }) =>
      change(agent, async (checkout, _scratch, { record }) => {
        const branch = await requireBranch(checkout);
        return { branch, remote: await pushBranch(checkout, branch, record.worktree?.base) };
      }),
    'git.pullRequest': ({ agent, ...text }) =>
      change(agent, async (checkout, scratch, { record }) => {
        const { base } = worktreeOf(record);
        return openPullRequest(checkout, { ...text, base, branch: await requireBranch(checkout) }, scratch);
      }),
    'git.removal': ({ agent }) => planRemoval(parts, roster.find(agent)),
    'git.remove': ({ agent, lose = [] }) => removeWorktreeOf(parts, roster.find(agent), lose),

    'git.handOver'({ agent: name, paths }) {
      const agent = roster.findActive(name);
      return say(context, agent, conflictMessage(worktreeOf(agent.record).base, paths));
    },
    'git.comment': ({ agent, comments }) => say(context, roster.findActive(agent), commentsMessage(comments)),
    'git.review': async (params) => (await askForReview(parts, params)).view,
    'git.cancelReview': ({ agent }) => roster.find(agent).tell({ type: 'review-closed' }),
  };
}
