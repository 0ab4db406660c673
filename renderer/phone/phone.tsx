import './phone.css';
import { ChevronLeft, SquareTerminal } from 'lucide-react';
import { type ReactNode, useState, useSyncExternalStore } from 'react';
import type { AgentView } from '../../app/protocol/views';
import { PaneMenu } from '../agents/agent-menu';
import { StateIcon } from '../agents/state-icon';
import { BudgetButton } from '../budget/budget-button';
import { IconButton } from '../controls/button';
import { useConversationView } from '../conversation/use-views';
import { inBrowser } from '../engine/connection';
import { useAgent, useKind } from '../engine/workspace';
import { SshQuestions } from '../machines/ssh-questions';
import { Problems } from '../notices/problems';
import { ContextButton } from '../panes/context-button';
import { PaneFooter } from '../panes/pane-footer';
import { useActiveAgent } from '../panes/pane-state';
import { Sidebar } from '../sidebar/sidebar';
import { StatusBar } from '../status-bar/status-bar';
import { ScreenAndKeys } from './screen-and-keys';

/** The second is a phone on its side. */
const small = matchMedia('(max-width: 700px), (max-height: 500px) and (pointer: coarse)');

function onResize(listener: () => void): () => void {
  small.addEventListener('change', listener);
  return () => small.removeEventListener('change', listener);
}

export function useOnPhone(): boolean {
  return useSyncExternalStore(onResize, () => inBrowser && small.matches);
}

/** One column: the list of agents, or one of them. It opens no terminal, and so never resizes one. */
export function Phone(): ReactNode {
  const agent = useAgent(useActiveAgent() ?? undefined);
  const shown = agent && !agent.archived;
  return (
    <div className="phone">
      <Problems />
      <SshQuestions />
      {shown ? <AgentPage key={agent.id} agent={agent} /> : <Sidebar />}
      {!shown && <StatusBar />}
    </div>
  );
}

function AgentPage({ agent }: { agent: AgentView }): ReactNode {
  const can = useKind(agent.kind)?.capabilities;
  const converses = can?.compaction === true;
  const Conversation = useConversationView(can, converses);
  const [asked, setAsked] = useState(false);
  const showsScreen = agent.pid !== null && (asked || !converses || agent.state === 'needs-input');
  return (
    <main className="pane" aria-label={agent.name}>
      <header className="row">
        <IconButton icon={ChevronLeft} label="All agents" onClick={() => useActiveAgent.setState(null, true)} />
        <StateIcon agent={agent} />
        <h1 className="grow clip">{agent.name}</h1>
        <BudgetButton agent={agent} />
        <ContextButton agent={agent} />
        {converses && !can.chat && (
          <IconButton
            icon={SquareTerminal}
            label="Screen and keys"
            aria-pressed={showsScreen}
            onClick={() => setAsked(!asked)}
          />
        )}
        <PaneMenu docked={false} id={agent.id} />
      </header>
      <div className="pane-body" data-tab="conversation">
        {showsScreen ? (
          <ScreenAndKeys agent={agent.id} />
        ) : (
          <div className="conversation">{converses && Conversation && <Conversation agent={agent} />}</div>
        )}
      </div>
      <PaneFooter agent={agent} tab="conversation" />
    </main>
  );
}
