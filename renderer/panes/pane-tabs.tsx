import { Search } from 'lucide-react';
import type { ReactNode } from 'react';
import type { AgentView, Capabilities } from '../../app/protocol/views';
import { BranchBadge } from '../changes/branch-badge';
import { IconButton } from '../controls/button';
import { openTool, showTab, type Tab } from './pane-state';

const LABELS: Readonly<Record<Tab, string>> = {
  terminal: 'Terminal',
  conversation: 'Conversation',
  changes: 'Changes',
};

export function tabsFor(can: Capabilities | undefined): readonly [Tab, ...Tab[]] {
  if (can?.chat) return ['conversation', 'changes'];
  return can?.compaction ? ['terminal', 'conversation', 'changes'] : ['terminal', 'changes'];
}

interface Props {
  readonly agent: AgentView;
  readonly tabs: readonly Tab[];
  readonly shown: Tab;
}

export function PaneTabs({ agent: { id, title, worktree }, tabs, shown }: Props): ReactNode {
  return (
    <div className="pane-tabs row">
      {tabs.map((tab) => (
        <button key={tab} type="button" className="clip" aria-pressed={tab === shown} onClick={() => showTab(id, tab)}>
          {LABELS[tab]}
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
