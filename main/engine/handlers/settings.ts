import { reachedCap } from '../../../app/budget/caps';
import { checkShortcut } from '../../../app/commands';
import { Refusal } from '../../../app/refusal';
import { definitions, settingKey } from '../../../app/settings/definitions';
import type { Scope } from '../../../app/settings/resolve';
import { projectOf, resolveFolder } from '../folders';
import type { Handlers, Parts } from './handler';
import { queueMessage } from './messages';

const CONTINUE = 'Continue.';

export function settingHandlers({
  context,
  roster,
  workspace,
  audience,
  browsers,
  budgets,
}: Parts): Handlers<'settings' | 'shortcuts' | 'budget'> {
  const { machine, settings } = context;
  // A project whose folder has been deleted keeps its name.
  const projectNamed = async (folder: string): Promise<string> =>
    workspace.value.projects.includes(folder) ? folder : projectOf(machine, await resolveFolder(machine, folder));

  /** Resolves once the value is in force. */
  async function set(scope: Scope, name: string, value: string | null): Promise<void> {
    if (value !== null) budgets.check(scope, settingKey(name), value);
    if (value?.trim() && settingKey(name) === 'account' && scope.kind) context.accounts.find(value, scope.kind);
    settings.set(scope, name, value);
    audience.patch({ settings: settings.scopes });
    budgets.review();
    for (const agent of roster.active) agent.reconsider();
    await Promise.all(roster.active.map((agent) => agent.updateGate()));
    await browsers.review();
  }

  return {
    async 'settings.set'({ key, value, scope: { agent, project, kind } }) {
      const scope = {
        ...(agent !== undefined && { agent: roster.find(agent).record.id }),
        ...(project !== undefined && { project: await projectNamed(project) }),
        ...(kind !== undefined && { kind: context.kinds.find(kind).kind }),
      };
      await set(scope, key, value);
    },
    async 'budget.raise'({ agent: name, limit }) {
      const agent = roster.findActive(name);
      const { record } = agent;
      const cap = reachedCap(agent.facts.caps);
      if (!cap) throw new Refusal(`${record.name} is not at a cap. Change its budget in its settings.`);
      if ((definitions[cap.key].parse(limit) ?? Number.POSITIVE_INFINITY) <= cap.used) {
        throw new Refusal(`${limit} is no more than it has already used. Choose a higher cap, or off.`);
      }
      await set(cap.scope === 'agent' ? { agent: record.id } : { project: record.project }, cap.key, limit);
      const { atCap, cutShort, queue, box } = agent.facts;
      // What the user has queued or drafted says better how to go on.
      if ((atCap === 'cut' || cutShort) && queue.length === 0 && box.value !== 'draft')
        await queueMessage(agent, CONTINUE);
    },
    'shortcuts.set'({ command, keys }) {
      if (keys) checkShortcut(command, keys, machine.platform, settings.shortcuts);
      settings.setShortcut(command, keys);
      audience.patch({ shortcuts: settings.shortcuts });
    },
  };
}
