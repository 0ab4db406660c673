import type { WorkspaceView } from '../../app/protocol/views';
import { shortFolder } from '../agents/wording';

/** The innermost known project that holds a folder as the user typed it. */
export function projectAround({ projects, host }: WorkspaceView, typed: string): string | undefined {
  const within = (folder: string): boolean => typed.startsWith(folder) && /^($|[/\\])/.test(typed.slice(folder.length));
  return projects
    .map(({ folder }) => folder)
    .filter((folder) => within(folder) || within(shortFolder(folder, host.home)))
    .sort((a, b) => b.length - a.length)[0];
}
