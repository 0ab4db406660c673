import type { ReactNode } from 'react';
import { describeRoute } from '../../app/machines';
import { Field } from '../controls/field';
import { useWorkspace } from '../engine/workspace';
import { SshQuestions } from './ssh-questions';

interface Props {
  readonly machine: string | null;
  readonly choose: (machine: string | null) => void;
}

/** Shown once there is a choice. */
export function MachineChoice({ machine, choose }: Props): ReactNode {
  const machines = useWorkspace((view) => view.machines);
  if (machines.length === 0) return null;
  return (
    <>
      <Field label="Machine">
        {(id) => (
          <select id={id} value={machine ?? ''} onChange={(event) => choose(event.target.value || null)}>
            <option value="">This computer</option>
            {machines.map(({ name, route }) => (
              <option key={name} value={name}>
                {name} · {describeRoute(route)}
              </option>
            ))}
          </select>
        )}
      </Field>
      <SshQuestions inDialog />
    </>
  );
}
