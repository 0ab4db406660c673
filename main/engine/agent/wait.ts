import { awaited } from '../../../app/agent/awaited';
import type { AgentState, AgentView } from '../../../app/protocol/views';
import { formatDuration } from '../../../app/quantities';
import { Refusal } from '../../../app/refusal';
import type { Parts } from '../handlers/handler';
import type { Agent } from './agent';

/** Resolves when the agent is in a state. Refuses, naming its state, when it cannot get there or the time is up. */
export function waitFor(
  { context: { clock, kinds }, audience }: Parts,
  agent: Agent,
  state: AgentState,
  timeout: number | undefined,
  gone: AbortSignal,
): Promise<AgentView> {
  const { capabilities } = kinds.of(agent.record.kind);
  const stops: (() => void)[] = [];

  return new Promise<AgentView>((resolve, reject) => {
    const look = (view: AgentView): void => {
      const result = awaited(view, state, capabilities.state);
      if (result.kind === 'reached') resolve(view);
      else if (result.kind === 'unreachable') reject(new Refusal(result.reason));
    };
    const giveUp = (): void => {
      const { name, state: actual, queueWaits } = agent.view;
      const why = queueWaits ? ` Its queue waits: ${queueWaits}` : '';
      reject(new Refusal(`${name} is ${actual} after ${formatDuration(timeout ?? 0)} of waiting for ${state}.${why}`));
    };

    gone.addEventListener('abort', giveUp);
    stops.push(() => gone.removeEventListener('abort', giveUp));
    stops.push(audience.onAgent((view) => view.id === agent.record.id && look(view)));
    if (timeout !== undefined) stops.push(clock.at(clock.now() + timeout, giveUp));
    look(agent.view);
  }).finally(() => {
    for (const stop of stops) stop();
  });
}
