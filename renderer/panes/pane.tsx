import type { IDockviewPanelProps } from 'dockview-react';
import { type ReactNode, useCallback, useSyncExternalStore } from 'react';
import { isModifier } from '../commands/accelerator';
import { useConversationView } from '../conversation/use-views';
import { useAgent, useKind } from '../engine/workspace';
import { Terminal } from '../terminal/terminal';
import { markRead } from './layout';
import { PaneFooter } from './pane-footer';
import { useTab } from './pane-state';
import { PaneTabs, tabsFor } from './pane-tabs';
import { useLazy } from './use-lazy';

const loadChanges = () => import('../changes/changes-tab');

export function Pane({ api }: IDockviewPanelProps): ReactNode {
  const agent = useAgent(api.id);
  const subscribe = useCallback(
    (changed: () => void) => {
      const listener = api.onDidVisibilityChange(changed);
      return () => listener.dispose();
    },
    [api],
  );
  const visible = useSyncExternalStore(subscribe, () => api.isVisible);
  const chosen = useTab(api.id);
  const changes = useLazy('changes', loadChanges, chosen === 'changes');
  const can = useKind(agent?.kind)?.capabilities;
  const tabs = tabsFor(can);
  const tab = tabs.includes(chosen) ? chosen : tabs[0];
  const Conversation = useConversationView(can, tab === 'conversation');
  if (!agent) return null;
  const tabbed = can?.compaction || can?.offers || agent.worktree || tab === 'changes';
  const read = (): void => markRead(agent.id);
  return (
    <div className="pane" onPointerDownCapture={read} onKeyDownCapture={({ key }) => isModifier(key) || read()}>
      {tabbed && <PaneTabs agent={agent} shown={tab} tabs={tabs} />}
      {/* The terminal keeps its box behind the conversation, so that its program is never resized. */}
      <div className="pane-body" data-tab={tab}>
        {tabs.includes('terminal') && <Terminal id={agent.id} visible={visible && tab === 'terminal'} />}
        {visible && tab === 'conversation' && (
          <div className="conversation">{Conversation && <Conversation agent={agent} />}</div>
        )}
        {visible && tab === 'changes' && changes && <changes.ChangesTab agent={agent} />}
      </div>
      <PaneFooter agent={agent} tab={tab} />
    </div>
  );
}
