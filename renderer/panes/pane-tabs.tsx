import { Search } from 'lucide-react';
import type { ReactNode } from 'react';
import type { AgentView } from '../../app/protocol/views';
import { IconButton } from '../controls/button';
import { openTool, showTab, type Tab } from './pane-state';

const LABELS: readonly (readonly [Tab, string])[] = [
  ['terminal', 'Terminal'],
  ['conversation', 'Conversation'],
];

export function PaneTabs({
  agent: { id, title },
  shown,
  chat,
}: {
  agent: AgentView;
  shown: Tab;
  chat?: boolean;
}): ReactNode {
  return (
    <div className="pane-tabs row">
      {LABELS.filter(([tab]) => !chat || tab !== 'terminal').map(([tab, label]) => (
        <button key={tab} type="button" aria-pressed={tab === shown} onClick={() => showTab(id, tab)}>
          {label}
        </button>
      ))}
      <span className="grow clip note" title={title ?? undefined}>
        {title}
      </span>
      {shown === 'conversation' && <IconButton icon={Search} label="Search" onClick={() => openTool(id, 'find')} />}
    </div>
  );
}
