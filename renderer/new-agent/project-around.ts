import { filesOf } from '../../app/machines';
import { projectAt } from '../../app/projects';
import type { WorkspaceView } from '../../app/protocol/views';
import { shortFolder } from '../agents/wording';

/** The innermost known project that holds a folder as the user typed it. */
export function projectAround(view: WorkspaceView, typed: string, machine: string | null = null): string | undefined {
  const whole = projectAt(filesOf(view.machines, machine), typed);
  const within = (folder: string): boolean => whole.startsWith(folder) && /^($|[/\\])/.test(whole.slice(folder.length));
  return view.projects
    .map(({ folder }) => folder)
    .filter((folder) => within(folder) || within(shortFolder(folder, view.host.home)))
    .sort((a, b) => b.length - a.length)[0];
}
