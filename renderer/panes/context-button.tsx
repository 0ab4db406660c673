import { History } from 'lucide-react';
import type { ReactNode } from 'react';
import type { AgentView } from '../../app/protocol/views';
import { formatDuration, formatSize, MINUTE } from '../../app/quantities';
import { carriesOver, NOT_AVAILABLE } from '../../app/support';
import { ContextMeter, meterLimit } from '../agents/context-meter';
import { contextSize } from '../agents/wording';
import { useClock } from '../clock/use-clock';
import { ContextPanel } from '../context/context-panel';
import { Button } from '../controls/button';
import { useKind } from '../engine/workspace';
import { useToolToggle } from './pane-state';
import { Popover } from './popover';

/** A reading older than this shows its age. */
const OLD_READING = 10 * MINUTE;

/** The meter in a pane's header. It opens the context panel. */
export function ContextButton({ agent }: { agent: AgentView }): ReactNode {
  const { context } = agent;
  const toggle = useToolToggle(agent.id, 'context');
  const can = useKind(agent.kind)?.capabilities;
  const age = useClock((now) => (context && now - context.at >= OLD_READING ? formatDuration(now - context.at) : null));
  if (!can?.context) {
    return can && carriesOver(can) && <span className="note when-roomy">Context {NOT_AVAILABLE}</span>;
  }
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
    <Popover label="Context" trigger={trigger} {...toggle}>
      <ContextPanel key={agent.id} agent={agent} />
    </Popover>
  );
}
