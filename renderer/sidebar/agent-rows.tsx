import { BellOff, CornerDownRight } from 'lucide-react';
import { memo, type ReactNode } from 'react';
import { isNear } from '../../app/budget/caps';
import { isFinished } from '../../app/needs-you';
import type { AgentView } from '../../app/protocol/views';
import { formatDuration } from '../../app/quantities';
import { openContextMenu } from '../agents/agent-menu';
import { ContextMeter } from '../agents/context-meter';
import { StateIcon } from '../agents/state-icon';
import { cacheIsCooling, contextSize, describeState, describeWait } from '../agents/wording';
import { useClock } from '../clock/use-clock';
import { isMuted, useAgent, useKind, useOtherAccount, useWorkspace } from '../engine/workspace';
import { revealAgent } from '../panes/layout';
import { useActiveAgent } from '../panes/pane-state';

interface RowProps {
  readonly agent: AgentView;
  readonly current?: boolean;
  /** How many agents it is listed under. */
  readonly depth?: number;
  readonly children: ReactNode;
}

function Row({ agent, current, depth = 0, children }: RowProps): ReactNode {
  const muted = useWorkspace((view) => isMuted(view, agent));
  const account = useOtherAccount(agent);
  const parent = useWorkspace((view) => view.agents[agent.parent ?? '']?.name);
  return (
    <button
      type="button"
      className="item agent-row"
      aria-current={current}
      onClick={() => revealAgent(agent.id)}
      onContextMenu={(event) => openContextMenu(agent.id, event)}
    >
      {depth > 0 && (
        <CornerDownRight
          size={12}
          role="img"
          aria-label={`Started by ${parent}`}
          data-tone="muted"
          style={{ flex: 'none', marginLeft: (depth - 1) * 14 + 1, marginRight: -3 }}
        />
      )}
      <StateIcon agent={agent} />
      <span className="grow clip" title={account ? `${agent.name}, on the account ${account}` : agent.name}>
        {agent.name}
      </span>
      {agent.machine && (
        <small className="clip" data-tone="muted" title={`On ${agent.machine}`}>
          {agent.machine}
        </small>
      )}
      {muted && <BellOff size={12} role="img" aria-label="Muted" data-tone="muted" />}
      {children}
    </button>
  );
}

export const AgentRow = memo(function AgentRow({ id, depth }: { id: string; depth: number }): ReactNode {
  const agent = useAgent(id);
  const kind = useKind(agent?.kind);
  const current = useActiveAgent((active) => active === id);
  if (!agent) return null;
  const { label, tone } = describeState(agent);
  return (
    <Row agent={agent} current={current} depth={depth}>
      {tone === 'danger' || agent.state === 'exited' ? (
        <small data-tone={tone}>{label}</small>
      ) : agent.caps.some(isNear) ? (
        <small data-tone="warning">Near budget</small>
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

function cacheClock({ cache, state }: AgentView, now: number): string {
  if (!cache || state === 'exited') return '';
  return cache.expiresAt > now
    ? `cache ${cache.estimated ? '~' : ''}${formatDuration(cache.expiresAt - now)}`
    : 'cache cold';
}

function Waiting({ agent }: { agent: AgentView }): ReactNode {
  const cache = useClock((now) => cacheClock(agent, now));
  const cooling = useClock((now) => cacheIsCooling(agent, now));
  const wait = useClock((now) => describeWait(agent, now));
  const words = isFinished(agent) ? agent.lastReply : agent.detail;
  return (
    <Row agent={agent}>
      <small data-tone={cooling ? 'accent' : 'muted'}>{cache}</small>
      <small className="why clip" data-tone={describeState(agent).tone}>
        {wait}
      </small>
      {words && (
        <span className="why note clip" title={words}>
          {words}
        </span>
      )}
    </Row>
  );
}
