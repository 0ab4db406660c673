import { type ReactNode, useState } from 'react';
import { useAgent } from '../engine/workspace';
import { CommitDialog } from './commit-dialog';
import type { GitAction } from './git-commands';
import { MergeDialog } from './merge-dialog';
import { PullRequestDialog } from './pull-request-dialog';
import { RemoveDialog } from './remove-dialog';
import { ReviewDialog } from './review-dialog';

export function GitDialog({ agent: id, action }: { agent: string; action: GitAction }): ReactNode {
  const agent = useAgent(id);
  // As it was on opening: a removal takes it away before its dialog closes.
  const [worktree] = useState(agent?.worktree);
  if (!agent) return null;
  if (action === 'commit') return <CommitDialog agent={agent} />;
  if (action === 'review') return <ReviewDialog agent={agent} />;
  if (!worktree) return null;
  if (action === 'remove') return <RemoveDialog agent={agent} worktree={worktree} />;
  if (action === 'pull-request') return <PullRequestDialog agent={agent} worktree={worktree} />;
  return <MergeDialog agent={agent} worktree={worktree} way={action} />;
}
