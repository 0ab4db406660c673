import { type ReactNode, useState } from 'react';
import { describeKept, LOSSES, listed } from '../../app/git/wording';
import type { Worktree } from '../../app/protocol/git';
import type { AgentView } from '../../app/protocol/views';
import { ErrorText } from '../controls/field';
import { FormDialog } from '../dialogs/dialog';
import { call } from '../engine/connection';
import { useAnswer } from '../engine/use-answer';
import { announce } from './git-commands';
import { PathList } from './path-list';

export function RemoveDialog({ agent, worktree }: { agent: AgentView; worktree: Worktree }): ReactNode {
  const [refusals, setRefusals] = useState(0);
  const { value: removal, error } = useAnswer('git.removal', { agent: agent.id }, refusals);
  const lost = removal?.lost ?? [];
  const remove = async (): Promise<void> => {
    await call('git.remove', { agent: agent.id, lose: lost.map(({ path }) => path) }).catch((refusal) => {
      // There may be more to lose than was listed.
      setRefusals(refusals + 1);
      throw refusal;
    });
    announce(`Removed the worktree of ${agent.name}`);
  };
  return (
    <FormDialog
      title={`Remove the worktree of ${agent.name}`}
      action={lost.length > 0 ? 'Remove and lose these' : 'Remove'}
      destroys={lost.length > 0}
      submit={remove}
    >
      <code className="verbatim">{worktree.folder}</code>
      <ErrorText>{error}</ErrorText>
      {lost.length > 0 && (
        <>
          <p data-tone="danger">These exist only there, and will be lost for good:</p>
          <PathList label="Lost" rows={lost.map(({ path, why }) => [path, LOSSES[why]])} />
        </>
      )}
      {removal && (
        <p>
          {lost.length === 0 && 'No file will be lost. '}
          {describeKept(removal)}{' '}
          {removal.running.length > 0 && `${listed(removal.running)} will be stopped first, and archived.`}
        </p>
      )}
    </FormDialog>
  );
}
