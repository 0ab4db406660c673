import { History } from 'lucide-react';
import type { ReactNode } from 'react';
import type { AgentView } from '../../app/protocol/views';
import { formatDuration, formatSize, MINUTE } from '../../app/quantities';
import { ContextMeter, meterLimit } from '../agents/context-meter';
import {
  ago,
  contextSize,
  describeCache,
  describeCompaction,
  describeOutlook,
  describeSource,
  shortFolder,
} from '../agents/wording';
import { useClock } from '../clock/use-clock';
import { canRun, runCommand } from '../commands/run';
import { Button } from '../controls/button';
import { Facts } from '../controls/facts';
import { useKind, useWorkspace } from '../engine/workspace';
import { AgentChart } from '../usage/agent-chart';
import { Popover } from './popover';

/** A reading older than this shows its age. */
const OLD_READING = 10 * MINUTE;
const COMPACTIONS_LISTED = 5;

const exactly = (tokens: number): string => tokens.toLocaleString('en-US');

/** The meter in a pane's header. It opens the figures behind it. */
export function ContextButton({ agent }: { agent: AgentView }): ReactNode {
  const { context } = agent;
  const measured = useKind(agent.kind)?.capabilities.context;
  const age = useClock((now) => (context && now - context.at >= OLD_READING ? formatDuration(now - context.at) : null));
  if (!measured) return null;
  const limit = meterLimit(agent);
  const size = context ? contextSize(agent) : 'Unknown';
  const trigger = (
    <Button look="quiet" aria-label={`Context of ${agent.name}: ${size}`}>
      <ContextMeter agent={agent} />
      <span>
        {context ? <b>{size}</b> : size}
        {limit !== null && <span className="when-wide"> / {formatSize(limit)}</span>}
      </span>
      {age && (
        <span className="age when-roomy" title={`This reading is ${age} old`}>
          <History size={12} />
          <span className="when-wide">{age}</span>
        </span>
      )}
    </Button>
  );
  return (
    <Popover label="Context" trigger={trigger}>
      <ContextFacts agent={agent} />
    </Popover>
  );
}

function ContextFacts({ agent }: { agent: AgentView }): ReactNode {
  const { context, threshold } = agent;
  const home = useWorkspace((view) => view.host.home);
  const facts = {
    Context: useClock((now) =>
      context
        ? `${exactly(context.tokens)} tokens, ${context.estimated ? 'estimated' : 'measured'} ${ago(context.at, now)}`
        : 'Unknown until the next reply',
    ),
    Window: context?.window ? `${exactly(context.window)} tokens` : 'Unknown',
    'Compacts at': threshold ? `${exactly(threshold.value)} tokens, ${describeSource(threshold)}` : 'No size',
    Next: useClock((now) => describeOutlook(agent.outlook, now)),
    Cache: useClock((now) => describeCache(agent, now) ?? 'Unknown'),
    Model: agent.model ?? 'Unknown',
    Folder: shortFolder(agent.cwd, home),
    Compactions: useClock(
      (now) =>
        agent.compactions
          .slice(-COMPACTIONS_LISTED)
          .reverse()
          .map((done) => `${describeCompaction(done)}, ${ago(done.at, now)}`)
          .join('\n') || 'None yet',
    ),
  };
  return (
    <>
      <AgentChart agent={agent} />
      <Facts facts={facts} />
      <div className="row">
        <Button onClick={() => runCommand('agent.settings', agent.id)}>Agent settings</Button>
        <Button disabled={!canRun('agent.compact', agent)} onClick={() => runCommand('agent.compact', agent.id)}>
          Compact now
        </Button>
      </div>
    </>
  );
}
