import type { ReactNode } from 'react';
import { serverSwitch } from '../../app/mcp/in-force';
import { type Scope, sameScope } from '../../app/settings/resolve';
import { Checkbox } from '../controls/checkbox';
import { useWorkspace } from '../engine/workspace';
import { act } from '../notices/toasts';

interface Props {
  readonly name: string;
  readonly scope: Scope;
  /** `scope`, with the project and the CLI that an agent belongs to. */
  readonly subject: Scope;
  readonly children: ReactNode;
}

/** Only a choice that differs from the wider scopes' is stored, so that undoing one follows them again. */
export function Switch({ name, scope, subject, children }: Props): ReactNode {
  const settings = useWorkspace((view) => view.settings);
  const wider = settings.filter((other) => !sameScope(other, scope));
  const flip = (on: boolean): void =>
    act('mcp.switch', { name, scope, on: on === serverSwitch(name, wider, subject).on ? null : on });
  return (
    <Checkbox on={serverSwitch(name, settings, subject).on} change={flip}>
      {children}
    </Checkbox>
  );
}
