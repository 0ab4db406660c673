import { type ReactNode, useEffect, useRef, useState } from 'react';
import type { AgentView, QueuedMessage } from '../../app/protocol/views';
import { Button } from '../controls/button';
import { ErrorText } from '../controls/field';
import { useAttempt } from '../controls/use-attempt';
import { call } from '../engine/connection';
import { act, showToast } from '../notices/toasts';
import { focusActivePane } from '../panes/layout';
import { recall, remember } from '../panes/remembered';
import { draftKey } from './composer';
import { MessageBox } from './message-box';

const STATUS: Readonly<Record<QueuedMessage['status'], string>> = {
  queued: 'Queued',
  sending: 'Sending…',
  unconfirmed: 'Unconfirmed',
};

interface Props {
  readonly agent: string;
  readonly message: QueuedMessage;
}

export function Queue({ agent }: { agent: AgentView }): ReactNode {
  return (
    <>
      {agent.queue.map((message) => (
        <Queued key={message.id} agent={agent.id} message={message} />
      ))}
      {agent.queueWaits && (
        <p className="note queue-waits" role="status">
          {agent.queueWaits}
        </p>
      )}
    </>
  );
}

function Queued({ agent, message }: Props): ReactNode {
  const { id, text, status } = message;
  const [editing, setEditing] = useState(false);
  if (editing) return <Editor agent={agent} message={message} close={() => setEditing(false)} />;
  const quiet = (label: string, onClick: () => void): ReactNode => (
    <Button look="quiet" onClick={onClick}>
      {label}
    </Button>
  );
  return (
    <div className="bubble queued">
      <p className="verbatim">{text}</p>
      <div className="row">
        <span className={status === 'unconfirmed' ? 'caution' : 'note'}>{STATUS[status]}</span>
        {status === 'queued' && quiet('Edit', () => setEditing(true))}
        {status === 'unconfirmed' && quiet('Resend', () => act('messages.resend', { agent, id }))}
        {status !== 'sending' &&
          quiet(status === 'queued' ? 'Withdraw' : 'Discard', () => act('messages.withdraw', { agent, id }))}
      </div>
    </div>
  );
}

function Editor({ agent, message, close }: Props & { close: () => void }): ReactNode {
  const [text, setText] = useState(message.text);
  const { error, run } = useAttempt();
  const box = useRef<HTMLTextAreaElement>(null);
  const unsaved = useRef<string | null>(null);

  useEffect(() => {
    box.current?.focus();
    box.current?.setSelectionRange(box.current.value.length, box.current.value.length);
    // The message may go, or the pane be hidden, in the middle of an edit.
    return () => {
      if (unsaved.current === null) return;
      remember(draftKey(agent), `${recall(draftKey(agent))}\n\n${unsaved.current}`.trim());
      showToast({ key: 'edit', tone: 'warning', title: 'Your edit was not saved. Its text is in the message box.' });
    };
  }, [agent]);

  const change = (edited: string): void => {
    unsaved.current = edited;
    setText(edited);
  };
  const finish = (): void => {
    unsaved.current = null;
    close();
    focusActivePane();
  };
  const save = (): void => run(() => call('messages.edit', { agent, id: message.id, text }).then(finish));
  return (
    <div className="bubble queued editing">
      <MessageBox
        ref={box}
        aria-label="Queued message"
        value={text}
        change={change}
        submit={save}
        onKeyDown={({ key }) => key === 'Escape' && finish()}
      />
      <ErrorText>{error}</ErrorText>
      <div className="row">
        <Button onClick={finish}>Cancel</Button>
        <Button look="primary" onClick={save}>
          Save
        </Button>
      </div>
    </div>
  );
}
