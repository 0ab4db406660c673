import { randomUUID } from 'node:crypto';
import { taskTitle } from '../../../app/orchestration/task-wording';
import type { Task } from '../../../app/orchestration/tasks';
import type { Params } from '../../../app/protocol/calls';
import { isSlashCommand } from '../../../app/queue/message-text';
import { Refusal } from '../../../app/refusal';
import { resolveSetting } from '../../../app/settings/resolve';
import { findInstallation } from '../../agents/detect';
import { chooseBase } from '../../git/add-worktree';
import { projectOf, resolveFolder } from '../../machines/folders';
import { chooseAccount } from '../accounts/choose';
import { placeAs } from '../accounts/place';
import { reachNamed } from '../context';
import { placesOf } from '../orchestration/places';
import type { Handlers, Parts } from './handler';
import { messageFor } from './messages';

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

/** Refuses now whatever would stop a task from starting later, when nobody may be there. */
async function draftTasks(
  { context: here, budgets, checkouts }: Parts,
  params: Params<'tasks.add'>,
): Promise<Omit<Task, 'number' | 'race'>[]> {
  const machine = here.sites.nameOf(params.machine);
  const context = await reachNamed(here, machine);
  const spreads = params.kinds.length === 1 && params.machine === undefined && params.account === undefined;
  const cwd = await resolveFolder(context.machine, params.cwd);
  const project = await projectOf(context.machine, cwd);
  // The user may have switched branch by the time that it starts.
  const { name: base } = await chooseBase(await checkouts.open({ machine, cwd, project }));
  const budget = params.budget ?? resolveSetting('tasks.budget', context.settings.scopes, { project }).text;
  const drafts = params.kinds.map(async (name) => {
    const adapter = context.kinds.find(name);
    const { kind } = adapter;
    const prompt = messageFor(adapter, params.prompt);
    if (isSlashCommand(prompt))
      throw new Refusal('A task cannot be a slash command, whose end a CLI may not report. Put words first.');
    const account = await chooseAccount(context, { kind, cwd, project, env: {}, account: params.account });
    // A new container has CLIs of its own, as has any machine that the queue spreads to.
    if (context.site.name === machine && !(spreads && placesOf(context, project).length > 0)) {
      await findInstallation(adapter, await placeAs(context, account, cwd), []);
    }
    if (account?.origin === 'found' && !context.accounts.byId(account.id)) context.accounts.add(account);
    budgets.forNewAgent({ kind, project }, budget);
    const chosen = {
      project,
      machine,
      spreads,
      cwd,
      base,
      kind,
      account: account?.id ?? kind,
      budget,
      prompt,
      title: taskTitle(prompt),
    };
    return { id: randomUUID(), ...chosen, phase: 'waiting', detail: null, nudgedFor: 0 } as const;
  });
  return Promise.all(drafts);
}
