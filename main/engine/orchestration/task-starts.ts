import type { Place } from '../../../app/orchestration/places';
import { agentName } from '../../../app/orchestration/task-wording';
import type { Task } from '../../../app/orchestration/tasks';
import { MINUTE } from '../../../app/quantities';
import { messageOf } from '../../../app/refusal';
import type { Agent } from '../agent/agent';
import { createAgent } from '../handlers/agents';
import type { Parts } from '../handlers/handler';
import { folderFor } from './places';

const AVOID_FOR = 5 * MINUTE;

/** Gives tasks their agents, and remembers the machines on which that has just failed. */
export class TaskStarts {
  readonly #parts: Parts;
  readonly #agent: (id: string) => Agent | undefined;
  /** By task, the machine on which it is starting. */
  readonly #starting = new Map<string, string | null>();
  /** By machine, why no task goes there for now. */
  readonly #troubles = new Map<string | null, { readonly reason: string; cancel(): void }>();
  #closed = false;

  constructor(parts: Parts, agentWithId: (id: string) => Agent | undefined) {
    this.#parts = parts;
    this.#agent = agentWithId;
  }

  has({ id }: Task): boolean {
    return this.#starting.has(id);
  }

  /** The task, on the machine where it is starting. */
  placed(task: Task): Task {
    return { ...task, machine: this.#starting.get(task.id) ?? task.machine };
  }

  troubleOn(machine: string | null): string | undefined {
    return this.#troubles.get(machine)?.reason;
  }

  start(task: Task, place: Place): Promise<void> {
    this.#starting.set(task.id, place.machine);
    return this.#start(task, place).finally(() => this.#starting.delete(task.id));
  }

  close(): void {
    this.#closed = true;
    for (const { cancel } of this.#troubles.values()) cancel();
  }

  async #start(task: Task, { machine, folder }: Place): Promise<void> {
    const { context, conductor } = this.#parts;
    const { board } = conductor;
    const { id, kind, base, budget, prompt } = task;
    const away = machine !== task.machine;
    const account = !away && context.accounts.ofKind(kind).length > 0 ? task.account : undefined;
    let failure: string | null = null;
    try {
      board.changeTask(id, { detail: 'Its agent is starting.' });
      const cwd = await folderFor(context, task, folder);
      const wish = { kind, cwd, base, budget, account, machine: machine ?? undefined };
      // After a crash it may be there already.
      if (!this.#agent(id))
        await createAgent(this.#parts, wish, { id, project: task.project, name: { like: agentName(task) } });
    } catch (error) {
      failure = messageOf(error);
    }
    if (this.#closed) return;
    const started = this.#agent(id)?.record;
    if (started) {
      const change = { phase: 'running', machine: started.machine, detail: null, prompt: '' } as const;
      board.changeTask(id, change, { agent: id, text: prompt });
    } else if (away) this.#avoid(machine, `No task could start on ${machine ?? 'this computer'}. ${failure}`);
    else board.changeTask(id, { phase: 'failed', detail: failure });
  }

  /** Its tasks go to the others meanwhile. */
  #avoid(machine: string | null, reason: string): void {
    const { context, conductor } = this.#parts;
    context.report(reason);
    this.#troubles.get(machine)?.cancel();
    const cancel = context.clock.at(context.clock.now() + AVOID_FOR, () => {
      this.#troubles.delete(machine);
      conductor.reviewSoon();
    });
    this.#troubles.set(machine, { reason, cancel });
    conductor.reviewSoon();
  }
}
