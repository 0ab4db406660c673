import './agents.css';
import type { ReactNode } from 'react';
import type { AgentView } from '../../app/protocol/views';

/** From this share of its limit a meter takes the accent colour. */
const NEARLY_FULL = 0.8;

/** What a full meter means: where compaction fires, or else the model's window. */
export function meterLimit({ threshold, context }: AgentView): number | null {
  return threshold?.value ?? context?.window ?? null;
}

/** Decoration: the figure always stands beside it. */
export function ContextMeter({ agent }: { agent: AgentView }): ReactNode {
  const limit = meterLimit(agent);
  const share = agent.context && limit ? Math.min(1, agent.context.tokens / limit) : 0;
  return (
    <span
      className="meter"
      data-full={share >= NEARLY_FULL}
      data-estimated={agent.context?.estimated}
      aria-hidden="true"
    >
      <span style={{ width: `${share * 100}%` }} />
    </span>
  );
}
