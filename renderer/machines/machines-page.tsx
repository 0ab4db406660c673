import './machines.css';
import { type ReactNode, useState } from 'react';
import { describeRoute, describeState } from '../../app/machines';
import type { MachineView } from '../../app/protocol/machines';
import { Button } from '../controls/button';
import { ConfirmButton } from '../controls/confirm-button';
import { ErrorText } from '../controls/field';
import { useAttempt } from '../controls/use-attempt';
import { call } from '../engine/connection';
import { useAnswer } from '../engine/use-answer';
import { liveAgents, useWorkspace } from '../engine/workspace';
import { AddMachineForm } from './add-machine-form';
import { ContainerRow } from './container-row';
import { SshQuestions } from './ssh-questions';

export function MachinesPage(): ReactNode {
  const machines = useWorkspace((view) => view.machines);
  const [revision, setRevision] = useState(0);
  const { value: containers = [], error } = useAnswer('containers.list', {}, revision);
  return (
    <>
      <p className="note">
        Agents can run on your servers over SSH, and in Docker or Podman containers. Each needs its CLI there, and tmux
        to carry on while the connection is down. Choose a machine when you start an agent.
      </p>
      <ul aria-label="Machines">
        {machines.map((machine) => (
          <MachineRow key={machine.name} machine={machine} />
        ))}
      </ul>
      <SshQuestions inDialog />
      <h3 className="heading">Add a machine</h3>
      <AddMachineForm containers={containers} />
      {(containers.length > 0 || error) && <h3 className="heading">Containers</h3>}
      {error && <p className="note verbatim">{error}</p>}
      <ul aria-label="Containers">
        {containers.map((container) => (
          <ContainerRow
            key={`${container.engine} ${container.name}`}
            container={container}
            changed={() => setRevision((last) => last + 1)}
          />
        ))}
      </ul>
    </>
  );
}

function MachineRow({ machine }: { machine: MachineView }): ReactNode {
  const { name, route, state, reason } = machine;
  const agents = useWorkspace((view) => liveAgents(view).filter((agent) => agent.machine === name).length);
  const { busy, error, run } = useAttempt();
  const remove = (): Promise<void> => call('machines.remove', { machine: name, force: agents > 0 });
  return (
    <li className="stored row">
      <div className="grow">
        <p>{name}</p>
        <p className="note verbatim">
          {describeRoute(route)} · {describeState(machine)}
        </p>
        <ErrorText>{error ?? reason ?? undefined}</ErrorText>
      </div>
      {route.type !== 'image' && state !== 'connected' && (
        <Button aria-busy={busy} onClick={() => run(() => call('machines.connect', { machine: name }))}>
          Connect
        </Button>
      )}
      <ConfirmButton
        consequence={agents > 0 ? 'Remove it, and archive its agents' : 'Remove it'}
        confirmed={() => run(remove)}
      >
        Remove
      </ConfirmButton>
    </li>
  );
}
