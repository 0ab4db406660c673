import type { ReactNode } from 'react';
import { formatCount } from '../../app/quantities';
import { Refusal } from '../../app/refusal';
import { ErrorText, Field } from '../controls/field';
import { call } from '../engine/connection';
import { useAnswer } from '../engine/use-answer';
import { useRemembered } from '../panes/remembered';
import { useGitActions } from './git-commands';
import { PathList } from './path-list';

interface Commit {
  /** Undefined until it is known. */
  readonly needed: boolean | undefined;
  readonly fields: ReactNode;
  readonly commit: () => Promise<void>;
}

/** The part of a form that commits whatever is uncommitted. The message outlasts a cancel and a refusal. */
export function useCommit(agent: string): Commit {
  const { value, error } = useAnswer('git.changes', { agent, scope: 'uncommitted' }, useGitActions());
  const [message, setMessage] = useRemembered(`commit message ${agent}`);
  const needed = value && value.uncommitted > 0;
  const fields =
    value && needed ? (
      <>
        <Field label="Commit message">
          {(id) => (
            // biome-ignore lint/a11y/noAutofocus: it appears after its dialog has opened
            <textarea id={id} autoFocus rows={3} value={message} onChange={(event) => setMessage(event.target.value)} />
          )}
        </Field>
        <p className="note">Commits {formatCount(value.files, 'file')}:</p>
        <PathList label="Files to commit" rows={value.list.map(({ path, status }) => [path, status])} />
      </>
    ) : (
      <ErrorText>{error}</ErrorText>
    );
  const commit = async (): Promise<void> => {
    if (needed === undefined && (await call('git.changes', { agent, scope: 'uncommitted' })).uncommitted > 0)
      throw new Refusal('There are files to commit. Look at them, then try again.');
    if (!needed) return;
    if (message.trim() === '') throw new Refusal('Write a commit message.');
    await call('git.commit', { agent, message });
    setMessage('');
    useGitActions.setState((count) => count + 1, true);
  };
  return { needed, fields, commit };
}
