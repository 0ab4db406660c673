import { type ReactNode, useState } from 'react';
import type { ContainerView } from '../../app/protocol/machines';
import { Button } from '../controls/button';
import { ErrorText } from '../controls/field';
import { Scroller } from '../controls/scroller';
import { useAttempt } from '../controls/use-attempt';
import { call } from '../engine/connection';

export function ContainerRow({ container, changed }: { container: ContainerView; changed: () => void }): ReactNode {
  const { name, engine, image, running, agent } = container;
  const params = { container: name, engine };
  const { busy, error, run } = useAttempt();
  const [log, setLog] = useState<string | null>(null);
  const toggleLog = async (): Promise<void> => setLog(log === null ? await call('containers.logs', params) : null);
  const toggleRunning = (): Promise<void> =>
    call(running ? 'containers.stop' : 'containers.start', params).then(changed);
  return (
    <li className="stored">
      <div className="row">
        <div className="grow">
          <p>{name}</p>
          <p className="note verbatim">
            {[running ? 'running' : 'stopped', image, agent && `made for ${agent}`].filter(Boolean).join(' · ')}
          </p>
          <ErrorText>{error}</ErrorText>
        </div>
        <Button aria-busy={busy} aria-expanded={log !== null} onClick={() => run(toggleLog)}>
          Log
        </Button>
        <Button aria-busy={busy} onClick={() => run(toggleRunning)}>
          {running ? 'Stop' : 'Start'}
        </Button>
      </div>
      {log !== null && <Scroller className="container-log verbatim">{log || 'Its log is empty.'}</Scroller>}
    </li>
  );
}
