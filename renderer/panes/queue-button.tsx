import { ListPlus } from 'lucide-react';
import { type ReactNode, type Ref, useRef, useState } from 'react';
import type { AgentView, QueuedMessage } from '../../app/protocol/views';
import { Button, IconButton } from '../controls/button';
import { ErrorText } from '../controls/field';
import { useAttempt } from '../controls/use-attempt';
import { call } from '../engine/connection';
import { act } from '../notices/toasts';
import { useToolToggle } from './pane-state';
import { Popover } from './popover';

const STATUS: Readonly<Record<QueuedMessage['status'], string>> = {
  queued: 'Queued',
  sending: 'Sending…',
  unconfirmed: 'Unconfirmed',
};

/** Unsent text by agent. It outlives the popover and the pane. */
const drafts = new Map<string, string>();

export function QueueButton({ agent }: { agent: AgentView }): ReactNode {
  const toggle = useToolToggle(agent.id, 'queue');
  const box = useRef<HTMLTextAreaElement>(null);
  const unconfirmed = agent.queue.filter(({ status }) => status === 'unconfirmed').length;
  const summary =
    unconfirmed > 0 ? `${unconfirmed} unconfirmed` : agent.queue.length > 0 && `${agent.queue.length} queued`;
  return (
    <Popover
      label="Message queue"
      {...toggle}
      content={{
        side: 'top',
        onOpenAutoFocus: (event) => {
          event.preventDefault();
          box.current?.focus();
        },
      }}
      trigger={
        <IconButton
          icon={ListPlus}
          label={summary || 'Queue a message'}
          data-tone={unconfirmed > 0 ? 'warning' : undefined}
        >
          {summary}
        </IconButton>
      }
    >
      {agent.queueWaits && (
        <p className="note" role="status">
          {agent.queueWaits}
        </p>
      )}
      {agent.queue.map((message) => (
        <Queued key={message.id} agent={agent.id} message={message} />
      ))}
      <Composer agent={agent} box={box} />
    </Popover>
  );
}

function Queued({ agent, message: { id, text, status } }: { agent: string; message: QueuedMessage }): ReactNode {
  return (
    <div className="queued">
      <p className="verbatim">{text}</p>
      <div className="row">
        <span className="grow note">{STATUS[status]}</span>
        {status === 'unconfirmed' && <Button onClick={() => act('messages.resend', { agent, id })}>Resend</Button>}
        {status !== 'sending' && (
          <Button onClick={() => act('messages.withdraw', { agent, id })}>
            {status === 'queued' ? 'Withdraw' : 'Discard'}
          </Button>
        )}
      </div>
    </div>
  );
}

function Composer({ agent, box }: { agent: AgentView; box: Ref<HTMLTextAreaElement> }): ReactNode {
  const [text, setText] = useState(drafts.get(agent.id) ?? '');
  const { busy, error, run } = useAttempt();
  const ready = !busy && text.trim() !== '';
  const edit = (draft: string): void => {
    drafts.set(agent.id, draft);
    setText(draft);
  };
  const send = (): void => run(() => call('messages.send', { agent: agent.id, text }).then(() => edit('')));
  return (
    <>
      <textarea
        ref={box}
        rows={3}
        aria-label={`Message ${agent.name}`}
        placeholder={`Message ${agent.name}`}
        value={text}
        readOnly={busy}
        onChange={(event) => edit(event.target.value)}
        onKeyDown={(event) => {
          if (event.key !== 'Enter' || event.shiftKey || event.nativeEvent.isComposing) return;
          event.preventDefault();
          if (ready) send();
        }}
      />
      <ErrorText>{error}</ErrorText>
      <div className="row">
        <span className="grow note">Sent once the agent is idle, with no draft.</span>
        <Button look="primary" disabled={!ready} onClick={send}>
          Queue
        </Button>
      </div>
    </>
  );
}
