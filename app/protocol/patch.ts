import type { WorkspacePatch, WorkspaceView } from './views';

/** Whatever the patch leaves alone keeps its identity. */
export function applyPatch(view: WorkspaceView, { agents: changed = {}, ...rest }: WorkspacePatch): WorkspaceView {
  const agents = { ...view.agents };
  for (const [id, agent] of Object.entries(changed)) {
    if (agent) agents[id] = agent;
    else delete agents[id];
  }
  return { ...view, ...rest, agents };
}
