import { awaited } from '../../../app/agent/awaited';
import type { Facts } from '../../../app/agent/facts';
import type { Waited } from '../../../app/mcp/peers';
import type { AgentView } from '../../../app/protocol/views';
import { Refusal } from '../../../app/refusal';
import type { Agent } from '../agent/agent';
import type { Parts } from '../handlers/handler';

/** Agents that wait for one another. */
export class PeerWaits {
  readonly #parts: Parts;
  readonly #waits = new Set<{ readonly caller: Agent; readonly target: Agent }>();
  /** By caller and target, the hold-up that the caller was last told of. */
  readonly #told = new Map<string, string>();

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  /**
   * A caller hears of each hold-up once. Its next wait gives the user time to deal with it, since a wait that came
   * straight back would have it ask again and again, at the price of a request each.
   */
  async wait(caller: Agent, target: Agent, timeout: number, gone: AbortSignal): Promise<Waited['outcome']> {
    if (target === caller) throw new Refusal('You cannot wait for yourself.');
    if (this.#waitsFor(target, caller)) {
      throw new Refusal(`${target.record.name} is waiting for you, so neither would finish. End your turn instead.`);
    }
    const { audience, context } = this.#parts;
    const pair = `${caller.record.id} ${target.record.id}`;
    const wait = { caller, target };
    const stops: (() => void)[] = [() => this.#waits.delete(wait)];
    this.#waits.add(wait);

    return new Promise<Waited['outcome']>((resolve) => {
      const look = (view: AgentView): void => {
        const { kind } = awaited(view, 'idle', true);
        if (kind === 'reached') resolve(wasStopped(target.facts) ? 'unfinished' : 'finished');
        if (kind !== 'unreachable') return;
        const holdUp = `${view.state} ${view.stateSince}`;
        if (this.#told.get(pair) !== holdUp || view.state === 'exited') resolve('stuck');
        this.#told.set(pair, holdUp);
      };
      const giveUp = (): void =>
        resolve(awaited(target.view, 'idle', true).kind === 'unreachable' ? 'stuck' : 'timeout');
      gone.addEventListener('abort', giveUp);
      stops.push(
        () => gone.removeEventListener('abort', giveUp),
        audience.onAgent((view) => view.id === target.record.id && look(view)),
        context.clock.at(context.clock.now() + timeout, giveUp),
      );
      look(target.view);
    }).finally(() => {
      for (const stop of stops) stop();
    });
  }

  /** Directly, or through others. */
  #waitsFor(from: Agent, to: Agent): boolean {
    const reached = new Set([from]);
    for (const agent of reached)
      for (const { caller, target } of this.#waits) if (caller === agent) reached.add(target);
    return reached.has(to);
  }
}

function wasStopped({ cutShort, lastOutcome }: Facts): boolean {
  return cutShort || (lastOutcome !== null && lastOutcome.kind !== 'finished');
}
