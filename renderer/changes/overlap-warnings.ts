import { useShallow } from 'zustand/react/shallow';
import { listed } from '../../app/git/wording';
import type { WorktreeView } from '../../app/protocol/git';
import { useWorkspace } from '../engine/workspace';

/** A sentence for each agent that has changed the same files. */
export function useOverlapWarnings(worktree: WorktreeView | null): string[] {
  return useWorkspace(
    useShallow(({ agents }) =>
      (worktree?.overlaps ?? []).flatMap(({ agent, paths, files }) =>
        agents[agent] ? `${agents[agent].name} has also changed ${listed(paths, files)}.` : [],
      ),
    ),
  );
}
