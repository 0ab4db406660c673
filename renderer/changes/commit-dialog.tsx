import type { ReactNode } from 'react';
import type { AgentView } from '../../app/protocol/views';
import { FormDialog } from '../dialogs/dialog';
import { announce } from './git-commands';
import { useCommit } from './use-commit';

export function CommitDialog({ agent }: { agent: AgentView }): ReactNode {
  const { needed, fields, commit } = useCommit(agent.id);
  const submit = async (): Promise<void> => {
    await commit();
    if (needed) announce('Committed');
  };
  return (
    <FormDialog title={`Commit the changes of ${agent.name}`} action="Commit" submit={submit}>
      {fields}
      {needed === false && <p className="note">Nothing is uncommitted.</p>}
    </FormDialog>
  );
}
