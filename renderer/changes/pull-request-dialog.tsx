import { type ReactNode, useState } from 'react';
import type { Worktree } from '../../app/protocol/git';
import type { AgentView } from '../../app/protocol/views';
import { Checkbox } from '../controls/checkbox';
import { Field, TextAreaField } from '../controls/field';
import { FormDialog } from '../dialogs/dialog';
import { call } from '../engine/connection';
import { openLink } from '../terminal/terminal-view';
import { announce } from './git-commands';
import { useCommit } from './use-commit';

export function PullRequestDialog({ agent, worktree }: { agent: AgentView; worktree: Worktree }): ReactNode {
  const { needed, fields, commit } = useCommit(agent.id);
  const [title, setTitle] = useState('');
  const [body, setBody] = useState('');
  const [draft, setDraft] = useState(false);
  const submit = async (): Promise<void> => {
    await commit();
    const address = await call('git.pullRequest', { agent: agent.id, title, body, draft });
    announce(`Opened ${address}`, { label: 'View', run: () => openLink(null, address) });
  };
  return (
    <FormDialog
      title={`Pull request from ${worktree.branch} into ${worktree.base}`}
      action={needed ? 'Commit, push and open' : 'Push and open'}
      submit={submit}
    >
      {fields}
      <Field label="Title">
        {(id) => (
          <input
            id={id}
            value={title}
            placeholder="Optional. Otherwise from the commits."
            onChange={(event) => setTitle(event.target.value)}
          />
        )}
      </Field>
      <TextAreaField label="Description" rows={4} value={body} change={setBody} />
      <Checkbox on={draft} change={setDraft}>
        Draft
      </Checkbox>
    </FormDialog>
  );
}
