import type { AgentState, AgentView } from '../protocol/views';

export type Awaited =
  { readonly kind: 'reached' | 'pending' } | { readonly kind: 'unreachable'; readonly reason: string };

/** Whether an agent is in the state that someone waits for, may yet get there, or needs the user first. */
export function awaited(agent: AgentView, wanted: AgentState, reportsState: boolean): Awaited {
  const { state, queue, outlook } = agent;
  const unreachable = (why: string | null): Awaited => ({
    kind: 'unreachable',
    reason: `${agent.name} is ${state}, not ${wanted}${why ? `: ${why}` : '.'}`,
  });
  const compactionAsked = outlook.kind === 'running' || (outlook.kind === 'waiting' && outlook.asked);
  const busy = queue.length > 0 || compactionAsked || agent.carryOverWaits !== null;

  if (state === wanted && !(wanted === 'idle' && busy)) return { kind: 'reached' };
  if (agent.disconnected) return { kind: 'pending' };
  if (state === 'exited') return unreachable(agent.detail ?? 'it has ended. Restart it first.');
  if (!reportsState && wanted !== 'exited' && wanted !== 'unknown') return unreachable('it does not report its state.');
  if (wanted !== 'idle') return { kind: 'pending' };
  if (queue[0]?.status === 'unconfirmed') {
    return {
      kind: 'unreachable',
      reason: `${agent.name} is ${state} with an unconfirmed message. Check its screen, then run bellows queue with --resend or --discard.`,
    };
  }
  const stuck =
    state === 'needs-input' || state === 'limited' || state === 'over-budget' || (state === 'failed' && !busy);
  return stuck ? unreachable(agent.detail) : { kind: 'pending' };
}
