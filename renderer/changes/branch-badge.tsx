import './branch-badge.css';
import { GitBranch, TriangleAlert } from 'lucide-react';
import { type ReactNode, useEffect } from 'react';
import { describeCounts } from '../../app/git/wording';
import type { WorktreeView } from '../../app/protocol/git';
import { Button } from '../controls/button';
import { tell } from '../engine/connection';
import { showTab, useActiveAgent } from '../panes/pane-state';
import { LineCounts } from './line-counts';
import { useOverlapWarnings } from './overlap-warnings';

export function BranchBadge({ agent, worktree }: { agent: string; worktree: WorktreeView }): ReactNode {
  const { branch, base, problem } = worktree;
  const warnings = [...(problem ? [problem] : []), ...useOverlapWarnings(worktree)];
  const active = useActiveAgent((id) => id === agent);
  // Whoever comes back to the pane may have been editing its files elsewhere.
  useEffect(() => {
    if (!active) return;
    const recount = (): void => tell('git.recount', { agent });
    recount();
    addEventListener('focus', recount);
    return () => removeEventListener('focus', recount);
  }, [agent, active]);

  const title = problem ?? [`${describeCounts(worktree)} against ${base}.`, ...warnings].join('\n');
  return (
    <div className="branch-badge">
      <Button look="quiet" title={title} onClick={() => showTab(agent, 'changes')}>
        {warnings.length > 0 && (
          <TriangleAlert size={12} role="img" aria-label={warnings.join(' ')} data-tone="warning" />
        )}
        <GitBranch size={12} />
        <span className="clip">{branch}</span>
        {!problem && <LineCounts {...worktree} />}
      </Button>
    </div>
  );
}
