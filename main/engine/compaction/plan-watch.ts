import { isDeepStrictEqual } from 'node:util';
import { planPressure } from '../../../app/compaction/limit';
import type { Agent } from '../agent/agent';
import type { Context } from '../context';

/** Changes to agents come many times a second, and a limit draws near over hours. */
const REVIEW_AFTER = 100;

/** Tells each account's agents how near it is to a usage limit, and whose turn it is to compact. */
export class PlanWatch {
  readonly #context: Context;
  readonly #agents: () => readonly Agent[];
  #timer: NodeJS.Timeout | undefined;
  #cancelWake: (() => void) | undefined;
  #closed = false;

  constructor(context: Context, agents: () => readonly Agent[]) {
    this.#context = context;
    this.#agents = agents;
  }

  reviewSoon(): void {
    if (!this.#closed) this.#timer ??= setTimeout(() => this.#review(), REVIEW_AFTER);
  }

  close(): void {
    this.#closed = true;
    clearTimeout(this.#timer);
    this.#cancelWake?.();
  }

  #review(): void {
    const { clock, limits } = this.#context;
    const everyone = this.#agents();
    this.#timer = undefined;
    const times = [...new Set(everyone.map(({ record }) => record.account))].flatMap((account) => {
      const agents = everyone.filter(({ record }) => record.account === account);
      const { pressures, wakeAt } = planPressure(limits.mainOf(account), agents, clock.now());
      for (const [index, plan] of pressures.entries()) {
        if (!isDeepStrictEqual(plan, agents[index]?.facts.plan)) agents[index]?.tell({ type: 'plan', plan });
      }
      return wakeAt ?? [];
    });
    this.#cancelWake?.();
    if (times.length > 0) this.#cancelWake = clock.at(Math.min(...times), () => this.reviewSoon());
  }
}
