import type { Place } from '../../../app/orchestration/places';
import { planPass } from '../../../app/orchestration/relay';
import { agentName } from '../../../app/orchestration/task-wording';
import { planTasks, type Task, type TaskStep } from '../../../app/orchestration/tasks';
import { MINUTE, SECOND } from '../../../app/quantities';
import { CONTINUE } from '../../../app/queue/message-text';
import { messageOf } from '../../../app/refusal';
import { resolveSetting } from '../../../app/settings/resolve';
import { coalesced } from '../../one-at-a-time';
import type { Agent } from '../agent/agent';
import { createAgent } from '../handlers/agents';
import type { Parts } from '../handlers/handler';
import { Board } from './board';
import { folderFor, limitsAmong, placesOf } from './places';

/** Changes to agents come many times a second. */
const REVIEW_AFTER = 50;
const RETRY_AFTER = 10 * SECOND;
const AVOID_FOR = 5 * MINUTE;

/** Moves the tasks and relays on, as their agents change. */
export class Conductor {
  readonly board: Board;
  readonly #parts: Parts;
  /** By task, the machine on which it is starting. */
  readonly #starting = new Map<string, string | null>();
  /** By machine, why no task goes there for now. */
  readonly #troubles = new Map<string | null, string>();
  readonly #alarms = new Set<() => void>();
  readonly #review = coalesced(() => this.#moveOn().catch((error) => this.#failed(error)));
  #timer: NodeJS.Timeout | undefined;
  #closed = false;

  constructor(parts: Omit<Parts, 'conductor'>) {
    this.#parts = { ...parts, conductor: this };
    this.board = new Board(parts.context, () => {
      parts.audience.patch(this.board.view);
      this.reviewSoon();
    });
    parts.audience.onAgent(() => this.reviewSoon());
    void this.#review();
  }

  isStarting({ id }: Task): boolean {
    return this.#starting.has(id);
  }

  reviewSoon(after = REVIEW_AFTER): void {
    const { tasks, relays, outbox } = this.board.value;
    if (this.#closed || tasks.length + relays.length + outbox.length === 0) return;
    this.#timer ??= setTimeout(() => {
      this.#timer = undefined;
      void this.#review();
    }, after);
  }

  close(): Promise<void> {
    this.#closed = true;
    clearTimeout(this.#timer);
    for (const cancel of this.#alarms) cancel();
    return this.#review();
  }

  async #moveOn(): Promise<void> {
    const { context, roster } = this.#parts;
    // The rules take an empty queue to mean that everything has been answered.
    while (this.board.value.outbox.length > 0) await this.board.post(this.#agent);
    if (this.#closed) return;
    const agents = new Map(roster.active.map((agent) => [agent.record.id, agent]));
    this.#forgetArchived(agents);

    for (const relay of this.board.value.relays) {
      const pass = planPass(relay, roster.find(relay.from), roster.find(relay.to));
      if (!pass) continue;
      return this.board.update(
        ({ relays }) => ({ relays: relays.flatMap((each) => (each.from === relay.from ? (pass.next ?? []) : each)) }),
        { agent: pass.to, text: pass.text },
      );
    }

    const isLimited = limitsAmong(context, roster.active);
    const placed = (task: Task): Task => ({ ...task, machine: this.#starting.get(task.id) ?? task.machine });
    const steps = planTasks(this.board.value.tasks.map(placed), {
      factsOf: ({ id }) => agents.get(id)?.facts,
      isStarting: (task) => this.isStarting(task),
      obstacle: (task, machine) =>
        this.#troubles.get(machine) ?? (isLimited(task, machine) ? 'Its account is at a usage limit.' : null),
      places: (project) => placesOf(context, project),
      parallel: (project) => resolveSetting('tasks.parallel', context.settings.scopes, { project }).value,
    });
    this.#explain(steps);
    for (const step of steps) this.#take(step);
  }

  readonly #agent = (id: string): Agent | undefined => this.#parts.roster.active.find(({ record }) => record.id === id);

  #forgetArchived(active: ReadonlyMap<string, Agent>): void {
    const { tasks, relays } = this.board.value;
    const kept = {
      tasks: tasks.filter(({ id, prompt }) => prompt !== '' || active.has(id)),
      relays: relays.filter(({ from, to }) => active.has(from) && active.has(to)),
    };
    if (kept.tasks.length < tasks.length || kept.relays.length < relays.length) this.board.update(() => kept);
  }

  /** In one write, however long the queue. */
  #explain(steps: readonly TaskStep[]): void {
    const reasons = new Map(
      steps.flatMap((step) =>
        step.type === 'wait' && step.reason !== step.task.detail ? [[step.task.id, step.reason]] : [],
      ),
    );
    if (reasons.size === 0) return;
    this.board.update(({ tasks }) => ({
      tasks: tasks.map((task) => ({ ...task, detail: reasons.get(task.id) ?? task.detail })),
    }));
  }

  #take(step: TaskStep): void {
    const { id } = step.task;
    const failed = (error: unknown): void => this.#failed(error);
    if (step.type === 'end') this.board.changeTask(id, { phase: step.phase });
    if (step.type === 'nudge') this.board.changeTask(id, { nudgedFor: step.halt }, { agent: id, text: CONTINUE });
    if (step.type === 'rest') this.#agent(id)?.life.stop().catch(failed);
    if (step.type === 'start') {
      this.#starting.set(id, step.place.machine);
      this.#start(step.task, step.place)
        .catch(failed)
        .finally(() => this.#starting.delete(id));
    }
  }

  async #start(task: Task, { machine, folder }: Place): Promise<void> {
    const { context } = this.#parts;
    const { id, kind, base, budget, prompt } = task;
    const away = machine !== task.machine;
    const account = !away && context.accounts.ofKind(kind).length > 0 ? task.account : undefined;
    let failure: string | null = null;
    try {
      this.board.changeTask(id, { detail: 'Its agent is starting.' });
      const cwd = await folderFor(context, task, folder);
      const wish = { kind, cwd, base, budget, account, machine: machine ?? undefined };
      // After a crash it may be there already.
      if (!this.#agent(id)) await createAgent(this.#parts, wish, { id, name: { like: agentName(task) } });
    } catch (error) {
      failure = messageOf(error);
    }
    if (this.#closed) return;
    const started = this.#agent(id)?.record;
    if (started) {
      const change = { phase: 'running', machine: started.machine, detail: null, prompt: '' } as const;
      this.board.changeTask(id, change, { agent: id, text: prompt });
    } else if (away) this.#avoid(machine, `No task could start on ${machine ?? 'this computer'}. ${failure}`);
    else this.board.changeTask(id, { phase: 'failed', detail: failure });
  }

  /** Its tasks go to the others meanwhile. */
  #avoid(machine: string | null, trouble: string): void {
    const { clock, report } = this.#parts.context;
    report(trouble);
    this.#troubles.set(machine, trouble);
    const cancel = clock.at(clock.now() + AVOID_FOR, () => {
      this.#alarms.delete(cancel);
      this.#troubles.delete(machine);
      this.reviewSoon();
    });
    this.#alarms.add(cancel);
    this.reviewSoon();
  }

  #failed(error: unknown): void {
    this.#parts.context.report(`Tasks and relays are held up: ${messageOf(error)}`);
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.reviewSoon(RETRY_AFTER);
  }
}
