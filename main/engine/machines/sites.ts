import { randomUUID } from 'node:crypto';
import { posix } from 'node:path';
import { sameName } from '../../../app/agent/names';
import type { AgentRecord } from '../../../app/agent/view';
import { LOCAL, type MachineView, type Route } from '../../../app/protocol/machines';
import { Refusal } from '../../../app/refusal';
import type { Machine } from '../../machines/machine';
import { Disconnected } from '../../machines/remote/transport';
import type { Context } from '../context';
import { Document } from '../storage/document';
import { FarClock, type Skew } from './far-clock';
import { OwnContainer } from './own-container';
import { containerPaths, type PathMap, samePaths } from './path-map';
import { Questions } from './questions';
import { RemoteSite, type SiteListener, type SitePlan } from './remote-site';
import { localSite, type Site } from './site';
import { MACHINES_DOCUMENT, machinesSchema, type StoredMachine } from './stored';
import { transportFor } from './transport-for';

const NAME = /^[\p{L}\p{N}][\p{L}\p{M}\p{N}@._+-]{0,39}$/u;

export interface SitesListener extends Pick<SiteListener, 'isNeeded'> {
  /** With no site, only the list or the questions have changed. */
  changed(site?: Site): void;
}

type Tenant = Pick<AgentRecord, 'id' | 'machine'>;

/** This computer, the machines in `machines.json`, and the containers made for agents. */
export class Sites {
  readonly here: Site;
  readonly questions: Questions;
  readonly #context: Context;
  readonly #listener: SitesListener;
  readonly #document: Document<{ machines: StoredMachine[] }>;
  /** By machine, or for a container of our own, by agent. */
  readonly #open = new Map<string, RemoteSite>();
  readonly #clocks = new Map<string, FarClock>();
  /** Those that are being tried before they are kept. */
  readonly #arriving = new Map<string, RemoteSite | null>();

  constructor(context: Context, machine: Machine, listener: SitesListener) {
    this.here = localSite(context, machine);
    this.questions = new Questions(() => listener.changed());
    this.#context = context;
    this.#listener = listener;
    this.#document = new Document(context.host, MACHINES_DOCUMENT, machinesSchema, context.report);
  }

  get views(): MachineView[] {
    return this.#document.value.machines.map(({ name, route }) => {
      const own = route.type === 'image' ? undefined : this.#open.get(name);
      return { name, route, state: 'idle', reason: null, retryAt: null, ...own?.status };
    });
  }

  /** The name of the machine that the user means. Null for this computer. */
  nameOf(typed: string | null | undefined): string | null {
    if (typed === undefined || typed === null || sameName(typed, LOCAL)) return null;
    const names = this.#document.value.machines.map(({ name }) => name);
    const name = names.find((each) => sameName(each, typed));
    if (name) return name;
    throw new Refusal(`There is no machine named "${typed}". Choose from ${[LOCAL, ...names].join(', ')}, or add it.`);
  }

  /** Where a machine's folders, repositories and accounts are. */
  filesOf(name: string | null): Site {
    return name === null || this.#stored(name)?.route.type === 'image' ? this.here : this.#remote(name);
  }

  /** Between the paths of a machine's files and those that its agents see. */
  pathsOf(name: string | null): PathMap {
    if (this.#stored(name)?.route.type !== 'image') return samePaths;
    return this.#context.host.containerPaths ?? containerPaths(this.here.machine.platform);
  }

  /** Where an agent's program runs. */
  of(agent: Tenant): Site {
    if (agent.machine === null) return this.here;
    const known = this.#open.get(agent.id);
    const container = known ? undefined : this.#containerOf(agent);
    if (!container) return known ?? this.#remote(agent.machine);
    const plan = { ...container, name: agent.machine, filesOf: null, clock: this.#clockOf(agent.machine) };
    return this.#keepOpen(agent.id, new RemoteSite(this.#context, plan, this.#listener));
  }

  /** Connects to a machine, unless it has just been found that it cannot be reached. */
  async reachFiles(name: string | null): Promise<void> {
    const site = this.filesOf(name);
    if (site instanceof RemoteSite) await site.reachUnlessFailed();
  }

  /** `check` stands in for the first connection of a machine that has none of its own. */
  async add(typed: string, route: Route, check: () => Promise<void>): Promise<string> {
    const name = typed.trim().normalize();
    if (!NAME.test(name))
      throw new Refusal("A machine's name is 1 to 40 letters, digits and @ . _ + -, with no spaces.");
    const taken = [LOCAL, ...this.#arriving.keys(), ...this.views.map((view) => view.name)];
    if (taken.some((other) => sameName(other, name)))
      throw new Refusal(`A machine named "${name}" already exists. Choose another name.`);

    const stored = { name, route, folder: posix.join('.bellows', randomUUID().slice(0, 8)), skews: [] };
    const site =
      route.type === 'image' ? null : new RemoteSite(this.#context, this.#planOf(name, stored), this.#listener);
    this.#arriving.set(name, site);
    try {
      await (site ? site.reach() : check());
      const kept = { ...stored, folder: site?.folder ?? '', skews: site?.clock.skews ?? [] };
      this.#document.update(({ machines }) => ({ machines: [...machines, kept] }));
    } catch (error) {
      await site?.close();
      this.#clocks.delete(name);
      throw error;
    } finally {
      this.#arriving.delete(name);
    }
    await this.#closeAll(name, () => site && this.#keepOpen(name, site));
    return name;
  }

  /** Its worktrees and accounts' folders stay there. */
  async remove(name: string): Promise<void> {
    const site = this.#open.get(name);
    this.#document.update(({ machines }) => ({ machines: machines.filter((machine) => machine.name !== name) }));
    this.#clocks.delete(name);
    if (site && !site.down) {
      await site.backends.close();
      const ours = ['hooks', 'agents', 'scratch', 'tmux', 'key-agent'];
      await Promise.allSettled(ours.map((folder) => site.machine.remove(posix.join(site.folder, folder))));
    }
    await this.#closeAll(name);
  }

  /** An agent that has been stopped for good needs its launch folder and its container no longer. */
  async release(agent: Tenant): Promise<void> {
    const site = this.of(agent);
    const container = this.#containerOf(agent);
    if (container && site instanceof RemoteSite) {
      this.#open.delete(agent.id);
      await site.close();
      await container.remove();
    } else if (site !== this.here) {
      await Promise.allSettled([site.machine.remove(posix.join(site.folder, 'agents', agent.id))]);
    }
  }

  /** Tries each that waits to be tried again. */
  hurry(): void {
    for (const site of this.#open.values()) site.hurry();
  }

  /** Ends the connections that are still being made, which an agent may be waiting for. */
  async giveUp(): Promise<void> {
    const all = [...this.#open.values(), ...this.#arriving.values()];
    await Promise.all(all.map((site) => site?.down && site.close()));
  }

  async close(): Promise<void> {
    await Promise.all([this.here.backends.close(), ...[...this.#open.values()].map((site) => site.close())]);
  }

  #stored(name: string | null): StoredMachine | undefined {
    return this.#document.value.machines.find((machine) => machine.name === name);
  }

  #containerOf({ id, machine }: Tenant): OwnContainer | undefined {
    const route = this.#stored(machine)?.route;
    return route?.type === 'image' ? new OwnContainer(this.#context, route, this.pathsOf(machine), id) : undefined;
  }

  #remote(name: string): RemoteSite {
    const make = (): RemoteSite =>
      new RemoteSite(this.#context, this.#planOf(name, this.#stored(name)), this.#listener);
    return this.#open.get(name) ?? this.#keepOpen(name, make());
  }

  #planOf(name: string, stored: StoredMachine | undefined): SitePlan {
    const transport: SitePlan['transport'] = async () => {
      if (!stored || stored.route.type === 'image')
        throw new Disconnected(`The machine ${name} has been removed. Add one of that name again.`, 'lasting');
      return transportFor(stored.route, this.here.machine, this.#context.host.resources, (question, withdrawn) =>
        this.questions.ask(name, question, withdrawn),
      );
    };
    const folder = stored?.folder ?? '';
    return { name, filesOf: name, paths: samePaths, folder, clock: this.#clockOf(name), transport };
  }

  #clockOf(name: string): FarClock {
    const store = (skews: readonly Skew[]): void => {
      if (!this.#stored(name)) return;
      this.#document.update(({ machines }) => ({
        machines: machines.map((machine) => (machine.name === name ? { ...machine, skews } : machine)),
      }));
    };
    const clock = this.#clocks.get(name) ?? new FarClock(this.#stored(name)?.skews, store);
    this.#clocks.set(name, clock);
    return clock;
  }

  #keepOpen(key: string, site: RemoteSite): RemoteSite {
    this.#open.set(key, site);
    return site;
  }

  /** Forgets every site of that name, as its machine comes or goes. */
  async #closeAll(name: string, then?: () => unknown): Promise<void> {
    const old = [...this.#open].filter(([, site]) => site.name === name);
    for (const [key] of old) this.#open.delete(key);
    then?.();
    this.#listener.changed();
    await Promise.all(old.map(([, site]) => site.close()));
  }
}
