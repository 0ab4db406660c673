import './machines.css';
import { type FormEvent, type ReactNode, useEffect, useRef, useState } from 'react';
import type { MachineQuestion } from '../../app/protocol/machines';
import { Button } from '../controls/button';
import { useDialog } from '../dialogs/dialog-state';
import { useWorkspace } from '../engine/workspace';
import { act } from '../notices/toasts';

/**
 * What ssh asks. Outside a dialog a question may come unbidden, with a reconnection, and so must not take the keys of
 * someone who is typing to an agent.
 */
export function SshQuestions({ inDialog = false }: { inDialog?: boolean }): ReactNode {
  const questions = useWorkspace((view) => view.questions);
  const covered = useDialog((dialog) => dialog?.name === 'new-agent' || dialog?.name === 'settings');
  if (covered && !inDialog) return null;
  return questions.map((question) => <Question key={question.id} question={question} focus={inDialog} />);
}

function Question({ question, focus }: { question: MachineQuestion; focus: boolean }): ReactNode {
  const { id, machine, kind, prompt } = question;
  const [secret, setSecret] = useState('');
  const section = useRef<HTMLElement>(null);
  useEffect(() => {
    if (!focus) return undefined;
    const asker = document.activeElement as HTMLElement | null;
    // Not the button: the Enter that asked to connect must not also trust a host.
    (section.current?.querySelector('input') ?? section.current)?.focus();
    return () => asker?.focus();
  }, [focus]);
  const answer = (text: string | null, event?: FormEvent): void => {
    // It may be inside another form.
    event?.preventDefault();
    act('machines.answer', { id, answer: text });
  };
  return (
    <section
      ref={section}
      tabIndex={-1}
      className="ssh-question stack"
      aria-label={`Question from ${machine}`}
      aria-live="assertive"
    >
      <strong>Connecting to {machine}</strong>
      <p className="verbatim">{prompt}</p>
      {kind !== 'notice' && (
        <div className="row">
          {kind === 'secret' && (
            <input
              type="password"
              aria-label="Answer"
              autoComplete="off"
              value={secret}
              onChange={(event) => setSecret(event.target.value)}
              onKeyDown={(event) => event.key === 'Enter' && answer(secret, event)}
            />
          )}
          <Button look="primary" onClick={() => answer(kind === 'secret' ? secret : 'yes')}>
            {kind === 'secret' ? 'Send' : 'Yes, connect'}
          </Button>
          <Button onClick={() => answer(null)}>Decline</Button>
        </div>
      )}
    </section>
  );
}
