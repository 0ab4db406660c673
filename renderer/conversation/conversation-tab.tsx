import { type ReactNode, useMemo, useRef } from 'react';
import type { ChatProgress } from '../../app/protocol/chat';
import type { AgentView } from '../../app/protocol/views';
import { Button } from '../controls/button';
import { closeTool, showTab, useToolOpen } from '../panes/pane-state';
import { useFocusOnRequest } from '../panes/use-focus-on-request';
import { Composer } from './composer';
import { Queue } from './queue';
import { Transcript, type TranscriptHandle } from './transcript';
import { WaitingSummary } from './waiting-summary';

/** What a chat adds to the view of its conversation. */
interface ChatParts extends Pick<ChatProgress, 'reply'> {
  /** Follows the last row. */
  readonly status: ReactNode;
  /** Beside the composer's button. */
  readonly controls: ReactNode;
  readonly stop: (() => void) | undefined;
}

export function ConversationTab({ agent, chat }: { agent: AgentView; chat?: ChatParts }): ReactNode {
  const { id } = agent;
  const source = useMemo(() => ({ agent: id }), [id]);
  const box = useRef<HTMLTextAreaElement>(null);
  const transcript = useRef<TranscriptHandle>(null);
  const finding = useToolOpen(id, 'find');
  useFocusOnRequest(id, true, () => box.current?.focus());

  const close = (): void => {
    closeTool();
    box.current?.focus();
  };
  return (
    <>
      <Transcript
        key={agent.conversation}
        ref={transcript}
        source={source}
        cwd={agent.cwd}
        agent={agent}
        chat={chat}
        search={finding ? { initial: '', close } : undefined}
      >
        {agent.state === 'needs-input' && (
          <div className="asking row" role="status">
            <p className="grow verbatim">{agent.detail}</p>
            <Button onClick={() => showTab(id, 'terminal')}>Answer in the terminal</Button>
          </div>
        )}
        {chat?.status}
        <Queue agent={agent} />
      </Transcript>
      {agent.summary !== null && <WaitingSummary agent={id} summary={agent.summary} />}
      <Composer agent={agent} box={box} sent={() => transcript.current?.showLatest()} escaped={chat?.stop}>
        {chat?.controls}
      </Composer>
    </>
  );
}
