import type { IDockviewHeaderActionsProps, IDockviewPanelHeaderProps } from 'dockview-react';
import { Minimize2, X } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import type { AgentView } from '../../app/protocol/views';
import { openContextMenu, PaneMenu } from '../agents/agent-menu';
import { StateIcon, useStateless } from '../agents/state-icon';
import { describeState, stopwatch } from '../agents/wording';
import { BudgetButton } from '../budget/budget-button';
import { useClock } from '../clock/use-clock';
import { IconButton } from '../controls/button';
import { useAgent, useKind, useOtherAccount } from '../engine/workspace';
import { ContextButton } from './context-button';
import { hidePane, revealAgent, toggleZoom } from './layout';

const MIDDLE_BUTTON = 1;

export function PaneTab({ api }: IDockviewPanelHeaderProps): ReactNode {
  const agent = useAgent(api.id);
  if (!agent) return null;
  return (
    // biome-ignore lint/a11y: the dock wraps this in the tab itself, and each action here has a command
    <div
      className="pane-tab row"
      onClick={() => revealAgent(agent.id)}
      onDoubleClick={() => toggleZoom(agent.id)}
      onContextMenu={(event) => openContextMenu(agent.id, event)}
      onAuxClick={(event) => event.button === MIDDLE_BUTTON && hidePane(agent.id)}
    >
      <StateIcon agent={agent} />
      <span className="clip">{agent.name}</span>
    </div>
  );
}

export function HeaderState({ activePanel }: IDockviewHeaderActionsProps): ReactNode {
  const agent = useAgent(activePanel?.id);
  return agent && <StateLine agent={agent} />;
}

function StateLine({ agent }: { agent: AgentView }): ReactNode {
  const title = useKind(agent.kind)?.title ?? agent.kind;
  const account = useOtherAccount(agent);
  const stateless = useStateless(agent);
  const { label, tone } = describeState(agent);
  const elapsed = useClock((now) => (agent.state === 'working' ? ` ${stopwatch(now - agent.stateSince)}` : ''));
  return (
    <div className="pane-state row when-roomy" title={agent.detail ?? undefined}>
      {stateless ? (
        <span className="clip">{title}</span>
      ) : (
        <>
          <span className="cli clip when-wide">{title} ·</span>
          <span className="clip" data-tone={tone}>
            {label}
            {elapsed}
          </span>
          {account && account !== agent.machine && (
            <span className="clip" title={`Account: ${account}`}>
              · {account}
            </span>
          )}
        </>
      )}
      {agent.machine && <span className="clip">· on {agent.machine}</span>}
    </div>
  );
}

export function HeaderActions({ activePanel, api, containerApi }: IDockviewHeaderActionsProps): ReactNode {
  const agent = useAgent(activePanel?.id);
  const [zoomed, setZoomed] = useState(false);
  useEffect(() => {
    const update = (): void => setZoomed(api.isMaximized());
    const listener = containerApi.onDidMaximizedGroupChange(update);
    update();
    return () => listener.dispose();
  }, [api, containerApi]);
  return (
    <div className="pane-actions row">
      {agent && <BudgetButton agent={agent} />}
      {agent && <ContextButton agent={agent} />}
      {agent && zoomed && <IconButton icon={Minimize2} label="Leave zoom" onClick={() => toggleZoom(agent.id)} />}
      {agent ? (
        <PaneMenu id={agent.id} />
      ) : (
        <IconButton icon={X} label="Remove this empty pane" onClick={() => api.close()} />
      )}
    </div>
  );
}
