import { Search } from 'lucide-react';
import type { ReactNode } from 'react';
import type { AgentView } from '../../app/protocol/views';
import { BranchBadge } from '../changes/branch-badge';
import { IconButton } from '../controls/button';
import { openTool, showTab, type Tab } from './pane-state';

const LABELS: readonly (readonly [Tab, string])[] = [
  ['terminal', 'Terminal'],
  ['conversation', 'Conversation'],
  ['changes', 'Changes'],
];

export function PaneTabs({
  agent: { id, title, worktree },
  shown,
  converses,
}: {
  agent: AgentView;
  shown: Tab;
  converses: boolean;
}): ReactNode {
  return (
    <div className="pane-tabs row">
      {LABELS.filter(([tab]) => converses || tab !== 'conversation').map(([tab, label]) => (
        <button key={tab} type="button" aria-pressed={tab === shown} onClick={() => showTab(id, tab)}>
          {label}
        </button>
      ))}
      <span className="grow clip note" title={title ?? undefined}>
        {title}
      </span>
      {worktree && <BranchBadge agent={id} worktree={worktree} />}
      {shown === 'conversation' && <IconButton icon={Search} label="Search" onClick={() => openTool(id, 'find')} />}
    </div>
  );
}
