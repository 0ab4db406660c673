import type { IDockviewPanelProps } from 'dockview-react';
import { type ReactNode, useCallback, useSyncExternalStore } from 'react';
import { isModifier } from '../commands/accelerator';
import { useViews } from '../conversation/use-views';
import { useAgent, useKind } from '../engine/workspace';
import { Terminal } from '../terminal/terminal';
import { markRead } from './layout';
import { PaneFooter } from './pane-footer';
import { useTab } from './pane-state';
import { PaneTabs } from './pane-tabs';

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
  const { compaction: converses, chat } = useKind(agent?.kind)?.capabilities ?? {};
  const views = useViews(chat || chosen === 'conversation');
  if (!agent) return null;
  const Conversation = chat ? views?.ChatTab : views?.ConversationTab;
  const tab = chat ? 'conversation' : converses ? chosen : 'terminal';
  const read = (): void => markRead(agent.id);
  return (
    <div className="pane" onPointerDownCapture={read} onKeyDownCapture={({ key }) => isModifier(key) || read()}>
      {converses && <PaneTabs agent={agent} shown={tab} chat={chat} />}
      {/* The terminal keeps its box behind the conversation, so that its program is never resized. */}
      <div className="pane-body" data-tab={tab}>
        {!chat && <Terminal id={agent.id} visible={visible && tab === 'terminal'} />}
        {visible && tab === 'conversation' && (
          <div className="conversation">{Conversation && <Conversation agent={agent} />}</div>
        )}
      </div>
      <PaneFooter agent={agent} tab={tab} />
    </div>
  );
}
