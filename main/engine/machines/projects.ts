import { placeTyped, projectAt } from '../../../app/projects';
import { projectOf, resolveFolder } from '../../machines/folders';
import { type Context, reachNamed } from '../context';
import type { Workspace } from '../storage/workspace';

/** The project that holds a folder on the context's machine. */
export async function projectOn({ site, machine }: Context, folder: string): Promise<string> {
  return projectAt(site.filesOf, await projectOf(machine, folder));
}

/** The project that the user means by a folder here, or by `MACHINE:FOLDER`. */
export async function projectNamed(context: Context, workspace: Workspace, typed: string): Promise<string> {
  // A project whose folder has been deleted, or whose machine is out of reach, keeps its name.
  if (workspace.value.projects.includes(typed)) return typed;
  const { machine, folder } = placeTyped(typed, context.sites.views);
  const there = await reachNamed(context, machine);
  return projectOn(there, await resolveFolder(there.machine, folder));
}
