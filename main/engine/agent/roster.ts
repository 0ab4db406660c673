import { randomUUID } from 'node:crypto';
import { checkName, freeName, sameName } from '../../../app/agent/names';
import type { AgentRecord } from '../../../app/agent/view';
import type { AgentNotice } from '../../../app/attention';
import { Refusal } from '../../../app/refusal';
import type { Values } from '../../../app/settings/resolve';
import type { Conversation } from '../../agents/adapter';
import type { Environment } from '../../machines/machine';
import { carryOver } from '../compaction/carry-over';
import type { Context } from '../context';
import type { Workspace } from '../storage/workspace';
import { Agent, type AgentListener } from './agent';
import { CLOSING } from './lifecycle';

export interface RosterListener extends Omit<AgentListener, 'carryOver'> {
  /** It is about to be launched for the first time, or after a carry-over, which may have changed its CLI. */
  arriving(agent: Agent): void;
  added(agent: Agent): void;
}

export interface NewAgent
  extends Pick<
    AgentRecord,
    'kind' | 'machine' | 'cwd' | 'project' | 'clone' | 'account' | 'args' | 'backend' | 'parent'
  > {
  readonly id?: string;
  /** `exact` is refused if it is taken. `like` gets a number. */
  readonly name: { readonly exact: string } | { readonly like: string };
  readonly worktree?: AgentRecord['worktree'];
  readonly env: Environment;
  readonly resume: Conversation | null;
  /** Its arguments are another agent's, for which those that pick or start a conversation have acted already. */
  readonly duplicate?: boolean;
  /** Its own settings. */
  readonly values: Values;
}

/** Every agent, archived ones included, kept in step with the workspace file. */
export class Roster {
  readonly #context: Context;
  readonly #workspace: Workspace;
  readonly #listener: RosterListener & AgentListener;
  readonly #agents = new Map<string, Agent>();
  /** Those whose first launch is under way. They hold their names. Clients get them, and their notices, afterwards. */
  readonly #arriving = new Map<Agent, AgentNotice[]>();
  #closed = false;

  constructor(context: Context, workspace: Workspace, listener: RosterListener) {
    this.#context = context;
    this.#workspace = workspace;
    this.#listener = {
      ...listener,
      changed: (view) => this.#agents.has(view.id) && listener.changed(view),
      carryOver: async (agent, request, screen) => {
        this.#store(agent, await carryOver(context, agent, request, screen));
        listener.arriving(agent);
      },
      notice: (agent, kind) => {
        if (this.#agents.has(agent.record.id)) listener.notice(agent, kind);
        else this.#arriving.get(agent)?.push(kind);
      },
    };
    for (const record of workspace.value.agents)
      this.#agents.set(record.id, new Agent(context, record, this.#listener));
  }

  get all(): Agent[] {
    return [...this.#agents.values()];
  }

  /** `all`, and those that are being made. */
  get everyone(): Agent[] {
    return [...this.all, ...this.#arriving.keys()];
  }

  get active(): Agent[] {
    return this.all.filter((agent) => !agent.record.archived);
  }

  /** By id, or by name: an active agent's before the newest in the archive. */
  find(nameOrId: string): Agent {
    const named = (agent: Agent): boolean => sameName(agent.record.name, nameOrId);
    const agent = this.#agents.get(nameOrId) ?? this.active.find(named) ?? this.all.findLast(named);
    if (!agent) throw new Refusal(`There is no agent named "${nameOrId}". Run bellows ls to see their names.`);
    return agent;
  }

  findActive(nameOrId: string): Agent {
    const agent = this.find(nameOrId);
    if (agent.record.archived) throw new Refusal(`${agent.record.name} is archived. Restart it first.`);
    return agent;
  }

  /** Two CLIs that write to one conversation would tangle it, and its spend would count twice. */
  refuseIfOpen(conversation: string, except?: Agent): void {
    const holder = this.everyone.find(
      (agent) =>
        agent !== except && agent.facts.process.phase !== 'exited' && agent.facts.conversation?.id === conversation,
    );
    if (holder) throw new Refusal(`That conversation is open in ${holder.record.name}. Stop that agent first.`);
  }

  /** One that cannot be started is not kept. */
  async add({ name, env, resume, duplicate, values, ...chosen }: NewAgent): Promise<Agent> {
    const { clock, secrets, settings } = this.#context;
    if (this.#closed) throw new Refusal(CLOSING);
    if (resume) this.refuseIfOpen(resume.id);
    const taken = this.#namesBut(null);
    const record: AgentRecord = {
      id: randomUUID(),
      name: 'exact' in name ? checkName(name.exact, taken) : freeName(name.like, taken),
      worktree: null,
      ...chosen,
      createdAt: clock.now(),
      archived: false,
    };
    const agent = new Agent(this.#context, record, this.#listener);
    const notices: AgentNotice[] = [];
    this.#arriving.set(agent, notices);
    try {
      if (Object.keys(env).length > 0) secrets.set(record.id, env);
      for (const [key, value] of Object.entries(values)) settings.set({ agent: record.id }, key, value);
      this.#listener.arriving(agent);
      if (resume) agent.tell({ type: 'conversation', ...resume, used: true });
      if (duplicate) agent.tell({ type: 'duplicated' });
      // Stored first, so that a crash leaves no process that the next engine does not know.
      this.#workspace.update(({ agents }) => ({ agents: [...agents, record] }));
      await agent.life.restart(false);
      this.#store(agent, {});
    } catch (error) {
      // Whatever stopped it, such as a full disk, may stop this too, and is the better thing to say.
      await Promise.allSettled([this.#discard(agent, values)]);
      throw error;
    } finally {
      this.#arriving.delete(agent);
    }
    this.#agents.set(record.id, agent);
    this.#listener.added(agent);
    for (const kind of notices) this.#listener.notice(agent, kind);
    return agent;
  }

  rename(agent: Agent, name: string): void {
    this.#store(agent, { name: checkName(name, this.#namesBut(agent)) });
  }

  dropWorktree(agent: Agent): void {
    this.#store(agent, { worktree: null });
  }

  async archive(agent: Agent): Promise<void> {
    await agent.life.stop();
    agent.tell({ type: 'read' });
    this.#store(agent, { archived: true });
    await this.#context.sites.release(agent.record);
  }

  unarchive(agent: Agent): void {
    this.#store(agent, { archived: false, name: freeName(agent.record.name, this.#namesBut(agent)) });
    this.#listener.added(agent);
  }

  async close(agents: 'leave' | 'stop' = 'leave'): Promise<void> {
    this.#closed = true;
    const results = await Promise.allSettled(this.everyone.map((agent) => agent.life.close(agents)));
    for (const result of results) if (result.status === 'rejected') throw result.reason;
  }

  async #discard(agent: Agent, values: Values): Promise<void> {
    const { machine, secrets, settings } = this.#context;
    const { record } = agent;
    await agent.life.close('stop');
    this.#workspace.update(({ agents }) => ({ agents: agents.filter(({ id }) => id !== record.id) }));
    await Promise.allSettled([this.#context.sites.release(record)]);
    await machine.remove(agent.folder);
    secrets.set(record.id, {});
    for (const key of Object.keys(values)) settings.set({ agent: record.id }, key, null);
  }

  #namesBut(agent: Agent | null): string[] {
    return [...this.active, ...this.#arriving.keys()]
      .filter((other) => other !== agent)
      .map((other) => other.record.name);
  }

  #store(agent: Agent, change: Partial<AgentRecord>): void {
    const record = { ...agent.record, ...change };
    this.#workspace.update(({ agents, projects }) => ({
      agents: agents.map((other) => (other.id === record.id ? record : other)),
      projects: record.archived ? projects : [...new Set([...projects, record.project])],
    }));
    agent.record = record;
  }
}
