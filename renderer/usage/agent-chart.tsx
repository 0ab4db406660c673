import './usage.css';
import { type ReactNode, useState } from 'react';
import type { AgentView } from '../../app/protocol/views';
import { ErrorText } from '../controls/field';
import { useAnswer } from '../engine/use-answer';
import { useLazy } from '../panes/use-lazy';

const load = () => import('./context-chart');

/** An agent's context over time, with each compaction marked. */
export function AgentChart({ agent }: { agent: AgentView }): ReactNode {
  const { value, error } = useAnswer('agents.contextHistory', { agent: agent.id }, agent.context?.tokens);
  // The last answer stays up while the next is on its way, or the chart would blink at each request.
  const [sizes, setSizes] = useState(value);
  if (value && value !== sizes) setSizes(value);
  const views = useLazy('charts', load, true);
  if (error) return <ErrorText>{error}</ErrorText>;
  if (sizes && sizes.length < 2) return <p className="note">A chart of the context appears after two requests.</p>;
  return (
    <div className="agent-chart">
      {sizes && views && <views.ContextChart sizes={sizes} compactions={agent.compactions} />}
    </div>
  );
}
