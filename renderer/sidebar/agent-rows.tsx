import { memo, type ReactNode } from 'react';
import { isFinished } from '../../app/needs-you';
import type { AgentView } from '../../app/protocol/views';
import { formatDuration, MINUTE } from '../../app/quantities';
import { AgentContextMenu } from '../agents/agent-menu';
import { ContextMeter } from '../agents/context-meter';
import { StateIcon } from '../agents/state-icon';
import { cacheIsCooling, contextSize, describeFinish, describeState } from '../agents/wording';
import { useClock } from '../clock/use-clock';
import { useAgent, useKind } from '../engine/workspace';
import { revealAgent } from '../panes/layout';
import { useActiveAgent } from '../panes/pane-state';

function Row({ agent, current, children }: { agent: AgentView; current?: boolean; children: ReactNode }): ReactNode {
  return (
    <AgentContextMenu id={agent.id}>
      <button type="button" className="item agent-row" aria-current={current} onClick={() => revealAgent(agent.id)}>
        <StateIcon agent={agent} />
        <span className="grow clip" title={agent.name}>
          {agent.name}
        </span>
        {children}
      </button>
    </AgentContextMenu>
  );
}

export const AgentRow = memo(function AgentRow({ id }: { id: string }): ReactNode {
  const agent = useAgent(id);
  const kind = useKind(agent?.kind);
  const current = useActiveAgent((active) => active === id);
  if (!agent) return null;
  const { label, tone } = describeState(agent);
  return (
    <Row agent={agent} current={current}>
      {tone === 'danger' || agent.state === 'exited' ? (
        <small data-tone={tone}>{label}</small>
      ) : kind?.capabilities.context ? (
        <>
          <small data-tone="muted">{contextSize(agent)}</small>
          <ContextMeter agent={agent} />
        </>
      ) : (
        <small data-tone="muted">{kind?.title}</small>
      )}
    </Row>
  );
});

export const WaitingRow = memo(function WaitingRow({ id }: { id: string }): ReactNode {
  const agent = useAgent(id);
  return agent && <Waiting agent={agent} />;
});

/** The cache clock of a finished agent, and how long any other has waited. */
function deadline(agent: AgentView, now: number): string {
  const { cache, stateSince } = agent;
  if (!isFinished(agent)) return now - stateSince < MINUTE ? 'now' : formatDuration(now - stateSince);
  if (!cache) return '';
  return cache.expiresAt > now
    ? `cache ${cache.estimated ? '~' : ''}${formatDuration(cache.expiresAt - now)}`
    : 'cache cold';
}

function Waiting({ agent }: { agent: AgentView }): ReactNode {
  const time = useClock((now) => deadline(agent, now));
  const cooling = useClock((now) => isFinished(agent) && cacheIsCooling(agent, now));
  const why = useClock((now) =>
    isFinished(agent) ? describeFinish(agent, now) : (agent.detail ?? describeState(agent).label),
  );
  return (
    <Row agent={agent}>
      <small data-tone={cooling ? 'accent' : 'muted'}>{time}</small>
      <span className="why note clip" title={why}>
        {why}
      </span>
    </Row>
  );
}
