import './chat.css';
import { Square } from 'lucide-react';
import type { ReactNode } from 'react';
import { RETRY } from '../../app/protocol/chat';
import type { AgentView } from '../../app/protocol/views';
import { runCommand } from '../commands/run';
import { Button } from '../controls/button';
import { ConversationTab } from '../conversation/conversation-tab';
import { act } from '../notices/toasts';
import { focusActivePane } from '../panes/layout';
import { ModelChoice, openChatSettings } from './model-choice';
import { useProgress } from './use-progress';

/** The whole pane of an agent that has no terminal. */
export function ChatTab({ agent }: { agent: AgentView }): ReactNode {
  const { busy, reply, waits, unfinished, offersCarryOver } = useProgress(agent);
  const retries = unfinished && !busy && agent.queue.length === 0;
  const stop = busy ? () => act('chat.stop', { agent: agent.id }, focusActivePane) : undefined;
  const retry = (): void => act('messages.send', { agent: agent.id, text: RETRY }, focusActivePane);

  const status = (
    <>
      {busy && agent.state !== 'compacting' && (
        <p className={waits ? 'caution verbatim' : 'note'} role="status">
          {waits ?? 'Working…'}
        </p>
      )}
      {(retries || (offersCarryOver && !busy)) && (
        <div className="row">
          {retries && <Button onClick={retry}>Retry</Button>}
          {agent.state === 'failed' && <Button onClick={() => openChatSettings(agent.id)}>Chat settings…</Button>}
          {offersCarryOver && (
            <Button look="primary" onClick={() => runCommand('agent.carryOver', agent.id)}>
              Carry over…
            </Button>
          )}
        </div>
      )}
    </>
  );
  const controls = (
    <>
      <ModelChoice agent={agent} />
      {stop && (
        <Button title="Stop (Esc)" onClick={stop}>
          <Square size={10} fill="currentColor" />
          Stop
        </Button>
      )}
    </>
  );
  return <ConversationTab agent={agent} chat={{ reply, status, controls, stop }} />;
}
