import type { AgentView } from '../../../app/protocol/views';
import { MINUTE } from '../../../app/quantities';
import { messageOf } from '../../../app/refusal';
import { unlessDisconnected } from '../../machines/remote/transport';
import { type Context, on } from '../context';
import { isLoginPane } from './login';
import { placeAs, supportOf } from './place';
import type { Account } from './registry';

/** Each question starts a process and reaches the provider. */
const ASK_EVERY = 5 * MINUTE;

/** Asks the CLIs that can say so how much of each plan is used, which also shows use outside Bellows. */
export class PlanAsker {
  readonly #context: Context;
  readonly #running: () => readonly AgentView[];
  readonly #closing = new AbortController();
  readonly #asked = new Set<string>();
  readonly #underWay = new Map<string, Promise<void>>();
  /** When each account's login was found to have no plan. It is left alone until it signs in again or reports one. */
  readonly #planless = new Map<string, number>();
  #cancelRound: (() => void) | undefined;

  /** `running` gives the agents that have a process. */
  constructor(context: Context, running: () => readonly AgentView[]) {
    this.#context = context;
    this.#running = running;
  }

  start(): void {
    for (const { id } of this.#context.accounts.all) this.ask(id);
    this.#awaitRound();
  }

  ask(id: string): void {
    const { accounts, limits, clock, report } = this.#context;
    const account = accounts.byId(id);
    const refusedAt = this.#planless.get(id);
    const planless = refusedAt !== undefined && limits.of(id).every(({ readAt }) => readAt < refusedAt);
    if (!account || planless || this.#underWay.has(id) || this.#closing.signal.aborted) return;
    const asking = this.#put(account, clock.now())
      .catch(unlessDisconnected())
      .catch((error) => report(`The plan of the account "${account.name}" could not be read: ${messageOf(error)}`))
      .finally(() => this.#underWay.delete(id));
    this.#underWay.set(id, asking);
  }

  /** Asks for an account's first agent, and when its login has ended. */
  agentChanged(agent: AgentView): void {
    const account = this.#context.accounts.byId(agent.account);
    if (!account || agent.archived) return;
    if (isLoginPane(agent, account)) {
      if (agent.state !== 'exited') return;
      this.#planless.delete(account.id);
      this.ask(account.id);
    } else if (agent.state === 'idle' && !this.#asked.has(account.id)) this.ask(account.id);
  }

  async close(): Promise<void> {
    this.#closing.abort();
    this.#cancelRound?.();
    await Promise.all(this.#underWay.values());
  }

  #awaitRound(): void {
    const { clock, limits } = this.#context;
    this.#cancelRound = clock.at(clock.now() + ASK_EVERY, () => {
      for (const id of new Set(this.#running().map((agent) => agent.account))) {
        const windows = limits.of(id);
        const fresh = windows.length > 0 && windows.every(({ readAt }) => clock.now() - readAt < ASK_EVERY / 2);
        if (!fresh) this.ask(id);
      }
      this.#awaitRound();
    });
  }

  /** The answer is dated by the question, so that it never replaces a reply that came meanwhile. */
  async #put(account: Account, at: number): Promise<void> {
    const there = on(this.#context, account.machine);
    const { machine, site, accounts, limits } = there;
    const { signal } = this.#closing;
    const { askPlan, folder } = supportOf(account.kind);
    if (!askPlan || site.down) return;
    const place = await placeAs(there, account, site.folder);
    const file = await machine.which(account.kind, place.env);
    // A CLI that has never run has no login, and would set its folder up if it were asked.
    if (!file || (await machine.list(folder(place))).length === 0 || signal.aborted) return;
    this.#asked.add(account.id);
    const answer = await askPlan(place, file, signal);
    if (answer === 'no-plan') this.#planless.set(account.id, at);
    if (typeof answer === 'string' || !accounts.byId(account.id)) return;
    for (const reading of answer) limits.take(account.id, { ...reading, at }, true);
  }
}
