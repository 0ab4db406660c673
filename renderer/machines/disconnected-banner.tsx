import { Unplug } from 'lucide-react';
import type { ReactNode } from 'react';
import type { AgentView } from '../../app/protocol/views';
import { formatDuration, SECOND } from '../../app/quantities';
import { useClock } from '../clock/use-clock';
import { Button } from '../controls/button';
import { useWorkspace } from '../engine/workspace';
import { act } from '../notices/toasts';

export function DisconnectedBanner({ agent }: { agent: AgentView }): ReactNode {
  const machine = useWorkspace((view) => view.machines.find(({ name }) => name === agent.machine));
  const next = useClock((now) => {
    if (machine?.state === 'connecting') return 'Connecting…';
    return machine?.retryAt ? `Trying again in ${formatDuration(Math.max(SECOND, machine.retryAt - now))}.` : '';
  });
  if (!machine) return null;
  return (
    <div className="pane-exit row" role="status">
      <Unplug size={13} data-tone="warning" />
      <p className="grow verbatim">
        <strong>Disconnected.</strong> {agent.detail} Keys are not sent, and messages wait.{' '}
        <span aria-hidden>{next}</span>
      </p>
      <Button look="primary" onClick={() => act('machines.connect', { machine: machine.name })}>
        Reconnect
      </Button>
    </div>
  );
}
