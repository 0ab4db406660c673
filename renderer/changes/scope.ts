import type { DiffScope } from '../../app/protocol/git';
import type { AgentView } from '../../app/protocol/views';
import { useKind } from '../engine/workspace';
import { useRemembered } from '../panes/remembered';

interface ScopeChoice {
  readonly scope: DiffScope;
  readonly offered: readonly { readonly scope: DiffScope; readonly label: string }[];
  readonly choose: (scope: string) => void;
}

/** Which of an agent's changes its tab shows, and a review is asked for. */
export function useScope({ id, kind, worktree }: AgentView): ScopeChoice {
  const [chosen, choose] = useRemembered(`changes scope ${id}`);
  const hasTurns = useKind(kind)?.capabilities.state;
  const offered = [
    ...(worktree ? [{ scope: 'base', label: `Against ${worktree.base}` } as const] : []),
    { scope: 'uncommitted', label: 'Uncommitted' } as const,
    ...(hasTurns ? [{ scope: 'turn', label: 'Last turn' } as const] : []),
  ];
  const scope = offered.find((each) => each.scope === chosen)?.scope ?? (worktree ? 'base' : 'uncommitted');
  return { scope, offered, choose };
}
