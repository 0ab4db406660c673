import { counted, midnight } from '../../app/budget/tally';
import type { AgentView } from '../../app/protocol/views';
import { formatCount, formatSize } from '../../app/quantities';

/** `Today 2.4M tokens · 5 compactions`. */
export function describeToday(agents: readonly AgentView[], now: number): string {
  const start = midnight(now);
  const tokens = agents.reduce((sum, { spendToday }) => sum + counted(spendToday), 0);
  const compactions = agents.flatMap((agent) => agent.compactions).filter(({ at }) => at >= start);
  return `Today ${formatSize(tokens)} tokens · ${formatCount(compactions.length, 'compaction')}`;
}
