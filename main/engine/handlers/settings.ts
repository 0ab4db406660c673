import { checkShortcut } from '../../../app/commands';
import { adapterFor } from '../../agents/registry';
import { projectOf, resolveFolder } from '../folders';
import type { Handlers, Parts } from './handler';

export function settingHandlers({ context, roster, workspace, audience }: Parts): Handlers<'settings' | 'shortcuts'> {
  const { machine, settings } = context;
  // A project whose folder has been deleted keeps its name.
  const projectNamed = async (folder: string): Promise<string> =>
    workspace.value.projects.includes(folder) ? folder : projectOf(machine, await resolveFolder(machine, folder));

  return {
    async 'settings.set'({ key, value, scope: { agent, project, kind } }) {
      const scope = {
        ...(agent !== undefined && { agent: roster.find(agent).record.id }),
        ...(project !== undefined && { project: await projectNamed(project) }),
        ...(kind !== undefined && { kind: adapterFor(kind).kind }),
      };
      settings.set(scope, key, value);
      audience.patch({ settings: settings.scopes });
      for (const each of roster.active) each.reconsider();
    },
    'shortcuts.set'({ command, keys }) {
      if (keys) checkShortcut(command, keys, machine.platform, settings.shortcuts);
      settings.setShortcut(command, keys);
      audience.patch({ shortcuts: settings.shortcuts });
    },
  };
}
