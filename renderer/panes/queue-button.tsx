import { ListPlus } from 'lucide-react';
import { type ReactNode, useRef } from 'react';
import type { AgentView } from '../../app/protocol/views';
import { IconButton } from '../controls/button';
import { Composer } from '../conversation/composer';
import { Queue } from '../conversation/queue';
import { useToolToggle } from './pane-state';
import { Popover } from './popover';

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
      <Queue agent={agent} />
      <Composer agent={agent} box={box} />
      <p className="note">Sent once the agent is idle, with no draft in its terminal.</p>
    </Popover>
  );
}
