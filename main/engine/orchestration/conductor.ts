import { planPass } from '../../../app/orchestration/relay';
import { isUnderWay, planTasks, type Task, type TaskStep } from '../../../app/orchestration/tasks';
import { SECOND } from '../../../app/quantities';
import { CONTINUE } from '../../../app/queue/message-text';
import { messageOf } from '../../../app/refusal';
import { resolveSetting } from '../../../app/settings/resolve';
import { coalesced } from '../../one-at-a-time';
import type { Agent } from '../agent/agent';
import type { Parts } from '../handlers/handler';
import { Board } from './board';
import { limitsAmong, placesOf } from './places';
import { TaskStarts } from './task-starts';

/** Changes to agents come many times a second. */
const REVIEW_AFTER = 50;
const RETRY_AFTER = 10 * SECOND;

/** Moves the tasks and relays on, as their agents change. */
export class Conductor {
  readonly board: Board;
  readonly #parts: Parts;
  readonly #starts: TaskStarts;
  readonly #review = coalesced(() => this.#moveOn().catch((error) => this.#failed(error)));
  #timer: NodeJS.Timeout | undefined;
  #cancelAlarm: (() => void) | undefined;
  #closed = false;

  constructor(parts: Omit<Parts, 'conductor'>) {
    this.#parts = { ...parts, conductor: this };
    this.board = new Board(parts.context, () => {
      parts.audience.patch(this.board.view);
      this.reviewSoon();
    });
    this.#starts = new TaskStarts(this.#parts, this.#agent);
    parts.audience.onAgent(() => this.reviewSoon());
    void this.#review();
  }

  isStarting(task: Task): boolean {
    return this.#starts.has(task);
  }

  /** Whether it works on a task, and so is told to go on once nothing holds it. */
  keepsGoing({ record }: Agent): boolean {
    return this.board.value.tasks.some((task) => task.id === record.id && isUnderWay(task));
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
    this.#cancelAlarm?.();
    this.#starts.close();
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
    const tasks = this.board.value.tasks.map((task) => this.#starts.placed(task));
    const steps = planTasks(tasks, {
      now: context.clock.now(),
      factsOf: ({ id }) => agents.get(id)?.facts,
      isStarting: (task) => this.isStarting(task),
      obstacle: (task, machine) =>
        this.#starts.troubleOn(machine) ?? (isLimited(task, machine) ? 'Its account is at a usage limit.' : null),
      places: (project) => placesOf(context, project),
      parallel: (project) => resolveSetting('tasks.parallel', context.settings.scopes, { project }).value,
    });
    const alarms = steps.flatMap((step) => (step.type === 'look-again' ? step.at : []));
    this.#cancelAlarm?.();
    if (alarms.length > 0) this.#cancelAlarm = context.clock.at(Math.min(...alarms), () => this.reviewSoon());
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
    if (step.type === 'mark') this.board.changeTask(id, { phase: step.phase });
    if (step.type === 'nudge') this.board.changeTask(id, { nudgedFor: step.halt }, { agent: id, text: CONTINUE });
    if (step.type === 'rest') this.#agent(id)?.life.stop().catch(failed);
    if (step.type === 'start') this.#starts.start(step.task, step.place).catch(failed);
  }

  #failed(error: unknown): void {
    this.#parts.context.report(`Tasks and relays are held up: ${messageOf(error)}`);
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.reviewSoon(RETRY_AFTER);
  }
}
