import './context.css';
import type { ReactNode } from 'react';
import type { AgentView } from '../../app/protocol/views';
import { formatDuration } from '../../app/quantities';
import { formatCount } from '../../app/usage/summary';
import { ago, describeCompaction, describeOutlook } from '../agents/wording';
import { useClock } from '../clock/use-clock';
import { canRun, runCommand } from '../commands/run';
import { Button } from '../controls/button';
import { Facts } from '../controls/facts';
import { openDialog } from '../dialogs/dialog-state';
import { useKind } from '../engine/workspace';
import { AgentChart } from '../usage/agent-chart';
import { CacheOffer } from './cache-offer';
import { ThresholdControl } from './threshold-control';

function cacheState({ cache }: AgentView, now: number): string {
  if (!cache) return 'Unknown';
  const state =
    cache.expiresAt > now
      ? `Warm for ${formatDuration(cache.expiresAt - now)} more`
      : `Expired ${ago(cache.expiresAt, now)}`;
  return cache.estimated ? `${state}, estimated` : state;
}

/** The figures behind an agent's meter, and the choice of when to compact it. */
export function ContextPanel({ agent }: { agent: AgentView }): ReactNode {
  const { id, context, model } = agent;
  const compacts = useKind(agent.kind)?.capabilities.compaction;
  const last = agent.compactions.at(-1);
  const facts = {
    Context: useClock((now) =>
      context
        ? `${formatCount(context.tokens)} tokens, ${context.estimated ? 'estimated' : 'measured'} ${ago(context.at, now)}`
        : 'Unknown until the next reply',
    ),
    Window: [context?.window ? `${formatCount(context.window)} tokens` : 'Unknown', model ?? []].flat().join(' · '),
    Cache: useClock((now) => cacheState(agent, now)),
    Last: useClock((now) => (last ? `${describeCompaction(last)}, ${ago(last.at, now)}` : 'No compaction yet')),
    Next: useClock((now) => describeOutlook(agent.outlook, now)),
  };
  return (
    <>
      <AgentChart agent={agent} />
      <Facts facts={facts} />
      <CacheOffer agent={agent} />
      {compacts && <ThresholdControl agent={agent} />}
      <div className="row">
        <Button onClick={() => runCommand('agent.settings', id)}>Agent settings</Button>
        <Button onClick={() => openDialog({ name: 'log', agent: id })}>Compaction log</Button>
        <span className="grow" />
        <Button disabled={!canRun('agent.compact', agent)} onClick={() => runCommand('agent.compact', id)}>
          Compact now
        </Button>
      </div>
    </>
  );
}
