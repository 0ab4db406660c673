import type { Task } from '../../../app/orchestration/tasks';
import { Refusal } from '../../../app/refusal';
import { draftTasks } from '../orchestration/draft-tasks';
import type { Handlers, Parts } from './handler';

const MAX_TASKS = 1000;

export function orchestrationHandlers(parts: Parts): Handlers<'relays' | 'tasks'> {
  const { context, roster, conductor } = parts;
  const { board } = conductor;
  const taskNumbered = (number: number): Task => {
    const task = board.value.tasks.find((each) => each.number === number);
    if (!task) throw new Refusal(`There is no task ${number}. Run bellows task ls to see their numbers.`);
    if (conductor.isStarting(task)) throw new Refusal(`Task ${number} is starting. Try again once it has.`);
    return task;
  };

  return {
    'relays.add'({ rounds, back = false, note = '', now = false, ...names }) {
      const [from, to] = [roster.findActive(names.from), roster.findActive(names.to)];
      if (from === to)
        throw new Refusal(`${from.record.name} cannot pass its replies to itself. Choose another agent.`);
      for (const { record } of [from, to]) {
        if (context.kinds.of(record.kind).capabilities.state) continue;
        throw new Refusal(`Bellows cannot tell when ${record.name} has finished. Choose another agent.`);
      }
      const since = now ? 0 : from.facts.lastTurnEndedAt;
      const relay = { from: from.record.id, to: to.record.id, rounds, back, note: note.trim(), passed: 0, since };
      board.update(({ relays }) => ({ relays: [...relays.filter((each) => each.from !== relay.from), relay] }));
    },
    'relays.remove'({ agent }) {
      const { id, name } = roster.find(agent).record;
      const relays = board.value.relays.filter(({ from, to }) => from !== id && to !== id);
      if (relays.length === board.value.relays.length) throw new Refusal(`${name} takes part in no relay.`);
      board.update(() => ({ relays }));
    },

    async 'tasks.add'(params) {
      const drafts = await draftTasks(parts, params);
      if (board.value.tasks.length + drafts.length > MAX_TASKS) {
        throw new Refusal(`There can be at most ${MAX_TASKS} tasks. Remove some, or archive the agents that are done.`);
      }
      board.update(({ tasks, lastNumber }) => {
        const race = drafts.length > 1 ? lastNumber + 1 : null;
        const added = drafts.map((draft, index) => ({ ...draft, race, number: lastNumber + 1 + index }));
        return { tasks: [...tasks, ...added], lastNumber: lastNumber + added.length };
      });
      return board.view.tasks.slice(-drafts.length);
    },
    'tasks.remove'({ task }) {
      const { id } = taskNumbered(task);
      board.update(({ tasks }) => ({ tasks: tasks.filter((each) => each.id !== id) }));
    },
    'tasks.next'({ task: number }) {
      const task = taskNumbered(number);
      if (task.prompt === '') throw new Refusal(`Task ${number} has already started.`);
      const first: Task = { ...task, phase: 'waiting', detail: null };
      board.update(({ tasks }) => ({ tasks: [first, ...tasks.filter(({ id }) => id !== task.id)] }));
    },
    async 'tasks.keep'({ task: number }) {
      const { id, race, prompt } = taskNumbered(number);
      if (race === null) throw new Refusal(`Task ${number} is in no race.`);
      if (prompt !== '') throw new Refusal(`Task ${number} has not started.`);
      const rivals = board.value.tasks.flatMap((task) =>
        task.race === race && task.id !== id ? taskNumbered(task.number).id : [],
      );
      board.update(({ tasks }) => ({ tasks: tasks.filter((task) => task.race !== race) }));
      const agents = roster.active.filter(({ record }) => rivals.includes(record.id));
      await Promise.all(agents.map((agent) => roster.archive(agent)));
      return agents.map(({ record }) => record.name);
    },
  };
}
