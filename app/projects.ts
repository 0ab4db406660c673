import { sameName } from './agent/names';
import type { AgentRecord } from './agent/view';

/** A folder of Windows' own has a backslash after its colon. */
const ON_A_MACHINE = /^([^/\\:]+):([^\\].*)$/s;

interface ProjectPlace {
  readonly machine: string | null;
  readonly folder: string;
}

/** A path belongs to a machine, so a project is known by its folder on this computer, and by `MACHINE:FOLDER` elsewhere. */
export function projectAt(machine: string | null, folder: string): string {
  return machine === null ? folder : `${machine}:${folder}`;
}

export function placeOfProject(project: string): ProjectPlace {
  const [, machine = null, folder = project] = ON_A_MACHINE.exec(project) ?? [];
  return { machine, folder };
}

/** As the user typed it. One letter is a Windows drive, unless a machine has that name. */
export function placeTyped(typed: string, machines: readonly { readonly name: string }[]): ProjectPlace {
  const { machine, folder } = placeOfProject(typed);
  const isDrive = machine?.length === 1 && !machines.some(({ name }) => sameName(name, machine));
  return machine === null || isDrive ? { machine: null, folder: typed } : { machine, folder: fromHome(folder) };
}

/** On another machine, a relative folder starts from the home there. */
export function fromHome(folder: string): string {
  return /^[/~]/.test(folder) ? folder : `~/${folder}`;
}

/** The folder of an agent's project, on that agent's machine. */
export function projectFolderOf({ project, clone }: Pick<AgentRecord, 'project' | 'clone'>): string {
  return clone ?? placeOfProject(project).folder;
}
