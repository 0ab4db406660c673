import type { AgentRecord } from './agent/view';

/** A folder of Windows' own has a backslash after its colon. One that the user types may start from the home. */
const ON_A_MACHINE = /^([^/\\:]+):([/~].*)$/s;

/** A path belongs to a machine, so a project is known by its folder on this computer, and by `MACHINE:FOLDER` elsewhere. */
export function projectAt(machine: string | null, folder: string): string {
  return machine === null ? folder : `${machine}:${folder}`;
}

export function placeOfProject(project: string): { machine: string | null; folder: string } {
  const [, machine = null, folder = project] = ON_A_MACHINE.exec(project) ?? [];
  return { machine, folder };
}

/** The folder of an agent's project, on that agent's machine. */
export function projectFolderOf({ project, clone }: Pick<AgentRecord, 'project' | 'clone'>): string {
  return clone ?? placeOfProject(project).folder;
}
