import type { IWatermarkPanelProps } from 'dockview-react';
import type { ReactNode } from 'react';
import { Keys } from '../commands/keys';
import { runCommand } from '../commands/run';
import { Button } from '../controls/button';
import { useAgentIds } from '../engine/workspace';
import { Welcome } from '../new-agent/welcome';

export function EmptyPane({ group }: IWatermarkPanelProps): ReactNode {
  const anyAgents = useAgentIds().length > 0;
  if (!anyAgents && !group) return <Welcome />;
  const create = (): void => {
    group?.api.setActive();
    runCommand('agent.new');
  };
  return (
    <div className="empty">
      {anyAgents && <p className="when-roomy">Choose a hidden agent in the sidebar, or start another.</p>}
      <Button onClick={create}>
        New agent{' '}
        <span className="when-roomy">
          <Keys command="agent.new" />
        </span>
      </Button>
    </div>
  );
}
