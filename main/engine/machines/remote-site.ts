import { posix } from 'node:path';
import type { AgentRecord } from '../../../app/agent/view';
import type { MachineView } from '../../../app/protocol/machines';
import { SECOND } from '../../../app/quantities';
import { messageOf } from '../../../app/refusal';
import { Disconnected, type Transport } from '../../machines/remote/transport';
import type { Context } from '../context';
import { Backends } from './backends';
import type { FarClock } from './far-clock';
import type { PathMap } from './path-map';
import { copyHooks, type Site } from './site';
import { SiteMachine } from './site-machine';

const BACK_OFF = { first: SECOND / 2, longest: 30 * SECOND };

export interface SitePlan extends Pick<Site, 'filesOf' | 'paths' | 'clock'> {
  readonly name: string;
  /** Absolute, or else below the home folder there. */
  readonly folder: string;
  readonly tmuxFolder?: string;
  transport(): Promise<Transport>;
  /**
   * Makes it ready for an agent, and gives its limitations. It calls `leave` before whatever would end the connection.
   * Unless `launching`, the agent may be at work there.
   */
  prepare?(agent: AgentRecord, launching: boolean, leave: () => void): Promise<readonly string[]>;
}

export interface SiteListener {
  changed(site: RemoteSite): void;
  /** Whether an agent runs there, for which a lost connection is made again. */
  isNeeded(site: RemoteSite): boolean;
}

/** Another machine, which is connected when it is first needed and, while agents run there, again after each loss. */
export class RemoteSite implements Site {
  readonly name: string;
  readonly filesOf: string | null;
  readonly paths: PathMap;
  readonly machine: SiteMachine;
  readonly clock: FarClock;
  folder: string;
  backends: Backends;
  down: Disconnected | null;
  link: AbortSignal;
  limitations: readonly string[] = [];
  readonly #context: Context;
  readonly #plan: SitePlan;
  readonly #listener: SiteListener;
  #state: MachineView['state'] = 'idle';
  #attempt: Promise<void> | null = null;
  #retry: { readonly at: number; cancel(): void } | null = null;
  #wait = BACK_OFF.first;
  #closed: Disconnected | null = null;

  constructor(context: Context, plan: SitePlan, listener: SiteListener) {
    this.name = plan.name;
    this.filesOf = plan.filesOf;
    this.paths = plan.paths;
    this.clock = plan.clock;
    this.folder = plan.folder;
    this.machine = new SiteMachine(context, plan.name);
    this.down = new Disconnected(`Connecting to ${plan.name}.`);
    this.link = AbortSignal.abort(this.down);
    this.#context = context;
    this.#plan = plan;
    this.#listener = listener;
    this.backends = this.#newBackends();
  }

  get hooksFolder(): string {
    return posix.join(this.folder, 'hooks');
  }

  get status(): Pick<MachineView, 'state' | 'reason' | 'retryAt'> {
    const failed = this.#state === 'disconnected';
    return {
      state: this.#attempt ? 'connecting' : this.#state,
      reason: (failed && this.down?.message) || null,
      retryAt: this.#retry?.at ?? null,
    };
  }

  async reach(agent?: AgentRecord, purpose?: 'launch'): Promise<void> {
    const { prepare } = this.#plan;
    if (agent && prepare) {
      const leave = (): void => this.machine.disconnect(new Disconnected('Its container is being replaced.', 'halted'));
      await Promise.allSettled([this.#attempt]);
      this.limitations = await prepare(agent, purpose === 'launch', leave).catch((error: unknown) => {
        throw this.down ? this.#lose(error) : error;
      });
      // A retry that began meanwhile may have found no container.
      await Promise.allSettled([this.#attempt]);
    }
    if (!this.down) return;
    if (!this.#attempt) {
      this.#cancelRetry();
      this.#attempt = this.#connect()
        .catch((error: unknown) => {
          this.#attempt = null;
          throw this.#lose(error);
        })
        .then(() => {
          this.#attempt = null;
          this.#listener.changed(this);
        });
      this.#listener.changed(this);
    }
    await this.#attempt;
  }

  /** For what nobody asked for just now, which must not hurry the back-off or repeat a refused login. */
  async reachUnlessFailed(): Promise<void> {
    if (this.#state === 'disconnected') throw this.down;
    await this.reach();
  }

  /** Something suggests that it can be reached again. */
  hurry(): void {
    if (!this.#retry) return;
    this.#cancelRetry();
    if (this.#listener.isNeeded(this)) void Promise.allSettled([this.reach()]);
    else this.#listener.changed(this);
  }

  async close(): Promise<void> {
    this.#closed = new Disconnected(`Bellows has let go of ${this.name}.`, 'lasting');
    this.#cancelRetry();
    if (!this.down) await this.backends.close();
    this.machine.disconnect(this.#closed);
  }

  async #connect(): Promise<void> {
    const { clock } = this.#context;
    const transport = await this.#plan.transport();
    if (this.#closed) {
      transport.close?.();
      throw this.#closed;
    }
    const link = await this.machine.connect(transport, async (ask) => {
      const asked = clock.now();
      this.clock.measured(asked, await ask(), clock.now());
    });
    this.folder = posix.resolve(this.machine.home, this.folder);
    await copyHooks(this.#context, this)
      .then(() => this.machine.steadyKeyAgent(posix.join(this.folder, 'key-agent')))
      .catch((error: unknown) =>
        this.machine.disconnect(
          new Disconnected(`Bellows cannot write on ${this.name}: ${messageOf(error)}`, 'lasting'),
        ),
      );
    link.throwIfAborted();

    const since = clock.now();
    link.addEventListener('abort', () => {
      this.backends.abandon();
      // One that drops as soon as it is made goes on backing off.
      if (clock.now() - since > BACK_OFF.longest) this.#wait = BACK_OFF.first;
      this.#lose(link.reason);
    });
    this.backends = this.#newBackends();
    this.link = link;
    this.down = null;
    this.#state = 'connected';
  }

  #lose(error: unknown): Disconnected {
    const { clock } = this.#context;
    const down = error instanceof Disconnected ? error : new Disconnected(messageOf(error), 'lasting');
    this.down = down;
    this.#state = 'disconnected';
    this.#cancelRetry();
    if (down.outlook !== 'lasting' && !this.#closed && this.#listener.isNeeded(this)) {
      const at = clock.now() + this.#wait;
      this.#wait = Math.min(this.#wait * 2, BACK_OFF.longest);
      this.#retry = { at, cancel: clock.at(at, () => this.hurry()) };
    }
    if (!this.#closed) this.#listener.changed(this);
    return down;
  }

  #cancelRetry(): void {
    this.#retry?.cancel();
    this.#retry = null;
  }

  #newBackends(): Backends {
    return new Backends(this.#context, this.machine, this.#plan.tmuxFolder ?? posix.join(this.folder, 'tmux'));
  }
}
