import { MessageSquareText, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { reachedCap } from '../../app/budget/caps';
import { hasCrashed } from '../../app/needs-you';
import type { AgentView } from '../../app/protocol/views';
import { cacheIsCooling, describeCache } from '../agents/wording';
import { BudgetBanner } from '../budget/budget-banner';
import { useClock } from '../clock/use-clock';
import { runCommand } from '../commands/run';
import { Button, IconButton } from '../controls/button';
import { useKind } from '../engine/workspace';
import { DisconnectedBanner } from '../machines/disconnected-banner';
import { act } from '../notices/toasts';
import { RelayButton } from '../orchestration/relay-button';
import { CarryOverBanner, carryOverStage } from './carry-over-banner';
import { CompactionBanner, isBanner } from './compaction-banner';
import { focusActivePane } from './layout';
import type { Tab } from './pane-state';
import { Popover } from './popover';
import { QueueButton } from './queue-button';

export function PaneFooter({ agent, tab }: { agent: AgentView; tab: Tab }): ReactNode {
  const capabilities = useKind(agent.kind)?.capabilities;
  const exited = agent.state === 'exited';
  const cap = agent.state === 'over-budget' ? reachedCap(agent.caps) : undefined;
  const stage = carryOverStage(agent, tab);
  const banner = cap ? 'budget' : stage || isBanner(agent) ? 'compaction' : undefined;
  const plainTerminal = !capabilities?.state && !banner && agent.queue.length === 0 && agent.limitations.length === 0;
  return (
    <>
      {exited && <Exited agent={agent} resumes={capabilities?.resume === true} />}
      {agent.disconnected && <DisconnectedBanner agent={agent} />}
      {!plainTerminal && (
        <footer className="pane-footer row" data-banner={banner}>
          {cap ? (
            <BudgetBanner agent={agent.id} cap={cap} />
          ) : stage ? (
            <CarryOverBanner agent={agent} stage={stage} />
          ) : (
            <CompactionBanner agent={agent} />
          )}
          {agent.limitations.length > 0 && <Limitations reasons={agent.limitations} />}
          <RelayButton agent={agent.id} />
          {agent.lastReply !== null && (
            <IconButton
              icon={MessageSquareText}
              label="Last reply"
              onClick={() => runCommand('agent.lastReply', agent.id)}
            />
          )}
          {(capabilities?.state || agent.queue.length > 0) && <QueueButton agent={agent} />}
          {!banner && <CacheClock agent={agent} />}
        </footer>
      )}
    </>
  );
}

function CacheClock({ agent }: { agent: AgentView }): ReactNode {
  const text = useClock((now) => describeCache(agent, now));
  const cooling = useClock((now) => cacheIsCooling(agent, now));
  return (
    text && (
      <span className="cache when-roomy" data-tone={cooling ? 'accent' : 'muted'}>
        {text}
      </span>
    )
  );
}

function Limitations({ reasons }: { reasons: readonly string[] }): ReactNode {
  const label = 'What this agent lacks';
  return (
    <Popover
      label={label}
      trigger={
        <IconButton icon={TriangleAlert} label={label} data-tone="warning">
          {reasons.length}
        </IconButton>
      }
    >
      {reasons.map((reason) => (
        <p key={reason} className="verbatim">
          {reason}
        </p>
      ))}
    </Popover>
  );
}

function Exited({ agent, resumes }: { agent: AgentView; resumes: boolean }): ReactNode {
  const restart = (fresh: boolean): void => act('agents.restart', { agent: agent.id, fresh }, focusActivePane);
  return (
    <div className="pane-exit row" role="status">
      <p className="grow verbatim">{agent.detail ?? 'This agent is not running.'}</p>
      <div className="row">
        {hasCrashed(agent) && <Button onClick={() => runCommand('agent.dismiss', agent.id)}>Dismiss</Button>}
        {resumes && (
          <Button title="Start a new conversation" onClick={() => restart(true)}>
            Start afresh
          </Button>
        )}
        <Button look="primary" onClick={() => restart(false)}>
          Restart
        </Button>
      </div>
    </div>
  );
}
