import { type ReactNode, useState } from 'react';
import type { Worktree } from '../../app/protocol/git';
import type { AgentView } from '../../app/protocol/views';
import { Refusal } from '../../app/refusal';
import { runCommand } from '../commands/run';
import { FormDialog } from '../dialogs/dialog';
import { call } from '../engine/connection';
import { announce, announceSent } from './git-commands';
import { PathList } from './path-list';
import { useCommit } from './use-commit';

interface Props {
  readonly agent: AgentView;
  readonly worktree: Worktree;
  readonly way: 'merge' | 'update';
}

export function MergeDialog({ agent, worktree: { branch, base }, way }: Props): ReactNode {
  const { needed, fields, commit } = useCommit(agent.id);
  const [conflicts, setConflicts] = useState<readonly string[]>();
  const [from, into] = way === 'merge' ? [branch, base] : [base, branch];
  const title = `Merge ${from} into ${into}`;

  if (conflicts) {
    const handOver = async (): Promise<void> => {
      await call('git.handOver', { agent: agent.id, paths: conflicts });
      announceSent(agent, 'the conflict');
    };
    return (
      <FormDialog key="conflict" title={title} action={`Have ${agent.name} resolve it`} submit={handOver}>
        <p role="alert">Both branches changed the same lines, so nothing was merged.</p>
        <PathList label="Conflicts" rows={conflicts.map((path) => [path, ''])} />
      </FormDialog>
    );
  }

  // Uncommitted work can stay through an update that does not touch it.
  const commits = way === 'merge' && needed;
  const merge = async (): Promise<void> => {
    if (commits) await commit();
    const outcome = await call(`git.${way}`, { agent: agent.id });
    if (outcome.kind === 'conflict') {
      setConflicts(outcome.paths);
      throw new Refusal('The branches conflict.');
    }
    const remove = { label: 'Remove the worktree…', run: () => runCommand('git.remove', agent.id) };
    if (outcome.kind === 'up-to-date') announce(`${into} already has all of ${from}`);
    else announce(`Merged ${from} into ${into}`, way === 'merge' ? remove : undefined);
  };
  return (
    <FormDialog title={title} action={commits ? 'Commit and merge' : 'Merge'} submit={merge}>
      {way === 'merge' && fields}
      <p className="note">
        If the branches conflict, nothing is merged, and you can hand the conflict to {agent.name}.
      </p>
    </FormDialog>
  );
}
