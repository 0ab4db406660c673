import {
  Check,
  Circle,
  CircleDashed,
  CircleHelp,
  CircleX,
  Contrast,
  Hourglass,
  OctagonMinus,
  Square,
  SquareTerminal,
  TriangleAlert,
  Unplug,
} from 'lucide-react';
import type { ReactNode } from 'react';
import { isFinished } from '../../app/needs-you';
import type { AgentView } from '../../app/protocol/views';
import { Logo } from '../controls/logo';
import { useKind } from '../engine/workspace';
import { describeState } from './wording';

/** Each state has a shape of its own, so that none depends on colour. */
const SHAPES = {
  starting: CircleDashed,
  idle: Circle,
  working: Contrast,
  'needs-input': TriangleAlert,
  compacting: Logo,
  limited: Hourglass,
  'over-budget': OctagonMinus,
  failed: CircleX,
  exited: Square,
  unknown: CircleHelp,
};

/** Whether the agent runs a program that reports no state, such as a shell. */
export function useStateless(agent: AgentView): boolean {
  return (
    useKind(agent.kind)?.capabilities.state === false &&
    ['idle', 'unknown'].includes(agent.state) &&
    !agent.disconnected
  );
}

export function StateIcon({ agent }: { agent: AgentView }): ReactNode {
  const stateless = useStateless(agent);
  const { label, tone } = stateless ? { label: 'Running', tone: 'muted' } : describeState(agent);
  const usual = stateless ? SquareTerminal : isFinished(agent) ? Check : SHAPES[agent.state];
  const Shape = agent.disconnected ? Unplug : usual;
  return (
    <span className="state-icon" role="img" aria-label={label} title={label} data-tone={tone}>
      <Shape size={13} />
    </span>
  );
}
