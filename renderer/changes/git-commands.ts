import { create } from 'zustand';
import type { AgentView } from '../../app/protocol/views';
import { openDialog } from '../dialogs/dialog-state';
import { kindOf, useWorkspace } from '../engine/workspace';
import { act, showToast } from '../notices/toasts';
import { revealAgent } from '../panes/layout';
import { showTab } from '../panes/pane-state';

export type GitAction = 'commit' | 'merge' | 'update' | 'pull-request' | 'review' | 'remove';

/** Counts the actions that have succeeded, after each of which an open Changes tab is out of date. */
export const useGitActions = create(() => 0);

export function announce(title: string, action?: Parameters<typeof showToast>[0]['action']): void {
  useGitActions.setState((count) => count + 1, true);
  showToast({ key: 'git', tone: 'good', title, action });
}

/** A CLI whose state is not followed has no queue, and its user presses Enter. */
export function announceSent({ id, name, kind }: AgentView, what: string): void {
  if (kindOf(useWorkspace.getState(), kind)?.capabilities.state) {
    announce(`Queued ${what} for ${name}`);
    return;
  }
  announce(`Pasted ${what} into ${name}. Press Enter there to send.`);
  revealAgent(id);
  showTab(id, 'terminal');
}

const dialog =
  (action: GitAction) =>
  ({ id }: AgentView): void =>
    openDialog({ name: 'git', action, agent: id });
const hasWorktree = ({ worktree }: AgentView): boolean => worktree !== null;

function showChanges({ id }: AgentView): void {
  revealAgent(id);
  showTab(id, 'changes');
}

function push({ id }: AgentView): void {
  showToast({ key: 'git', tone: 'muted', title: 'Pushing…' });
  act('git.push', { agent: id }, ({ branch, remote }) => announce(`Pushed ${branch} to ${remote}`));
}

export const gitCommands = {
  'git.changes': { on: showChanges },
  'git.review': { on: dialog('review') },
  'git.commit': { on: dialog('commit') },
  'git.update': { on: dialog('update'), when: hasWorktree },
  'git.merge': { on: dialog('merge'), when: hasWorktree },
  'git.push': { on: push },
  'git.pullRequest': { on: dialog('pull-request'), when: hasWorktree },
  'git.remove': { on: dialog('remove'), when: hasWorktree },
};
