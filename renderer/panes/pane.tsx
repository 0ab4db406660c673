import type { IDockviewPanelProps } from 'dockview-react';
import { type ReactNode, useCallback, useSyncExternalStore } from 'react';
import { isModifier } from '../commands/accelerator';
import { useAgent } from '../engine/workspace';
import { Terminal } from '../terminal/terminal';
import { markRead } from './layout';
import { PaneFooter } from './pane-footer';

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
  if (!agent) return null;
  const read = (): void => markRead(agent.id);
  return (
    <div className="pane" onPointerDownCapture={read} onKeyDownCapture={({ key }) => isModifier(key) || read()}>
      <Terminal id={agent.id} visible={visible} />
      <PaneFooter agent={agent} />
    </div>
  );
}
