import { type ReactNode, useState } from 'react';
import { TextField } from '../controls/field';
import { FormDialog } from '../dialogs/dialog';
import { call } from '../engine/connection';
import { useAgent } from '../engine/workspace';

export function RenameDialog({ id }: { id: string }): ReactNode {
  const [name, setName] = useState(useAgent(id)?.name ?? '');
  return (
    <FormDialog
      title="Rename agent"
      width={400}
      action="Rename"
      submit={() => call('agents.rename', { agent: id, name })}
    >
      <TextField label="Name" value={name} change={setName} />
    </FormDialog>
  );
}
