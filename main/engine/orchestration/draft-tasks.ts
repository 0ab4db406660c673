import { randomUUID } from 'node:crypto';
import { taskTitle } from '../../../app/orchestration/task-wording';
import type { Task } from '../../../app/orchestration/tasks';
import type { Params } from '../../../app/protocol/calls';
import { isSlashCommand } from '../../../app/queue/message-text';
import { Refusal } from '../../../app/refusal';
import { resolveSetting } from '../../../app/settings/resolve';
import { findInstallation } from '../../agents/detect';
import { chooseBase } from '../../git/add-worktree';
import { resolveFolder } from '../../machines/folders';
import { chooseAccount } from '../accounts/choose';
import { placeAs } from '../accounts/place';
import { reachNamed } from '../context';
import type { Parts } from '../handlers/handler';
import { messageFor } from '../handlers/messages';
import { projectOn } from '../machines/projects';
import { placesOf } from './places';

/** Refuses now whatever would stop a task from starting later, when nobody may be there. */
export async function draftTasks(
  { context: here, budgets, checkouts }: Parts,
  params: Params<'tasks.add'>,
): Promise<Omit<Task, 'number' | 'race'>[]> {
  const machine = here.sites.nameOf(params.machine);
  const context = await reachNamed(here, machine);
  const spreads = params.kinds.length === 1 && params.machine === undefined && params.account === undefined;
  const cwd = await resolveFolder(context.machine, params.cwd);
  const project = await projectOn(context, cwd);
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
