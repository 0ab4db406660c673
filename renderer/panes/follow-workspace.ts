import type { DockviewApi, SerializedDockview } from 'dockview-react';
import type { WorkspaceView } from '../../app/protocol/views';
import { messageOf } from '../../app/refusal';
import { tell } from '../engine/connection';
import { liveAgents, useWorkspace } from '../engine/workspace';
import { showToast } from '../notices/toasts';
import { attachDock, focusActivePane, offerPane } from './layout';
import { useActiveAgent } from './pane-state';

const LAYOUT_VERSION = 1;
/** Dragging a divider changes the layout on every frame. */
const SAVE_REST_MS = 200;

function restore(api: DockviewApi, layout: unknown): void {
  const saved = layout as { version?: unknown; dock: SerializedDockview } | null | undefined;
  if (saved?.version !== LAYOUT_VERSION) return;
  try {
    api.fromJSON(saved.dock);
  } catch (error) {
    api.clear();
    showToast({
      key: 'layout',
      tone: 'warning',
      title: 'The saved layout could not be read, so the panes were arranged afresh.',
      body: messageOf(error),
    });
  }
}

/** Closes the panes of agents that are gone, and keeps the titles that screen readers hear. */
function matchPanes(api: DockviewApi, { agents }: WorkspaceView): void {
  for (const pane of api.panels) {
    const agent = agents[pane.id];
    if (!agent || agent.archived) pane.api.close();
    else if (pane.title !== agent.name) pane.api.setTitle(agent.name);
  }
}

/** Restores the saved layout, then keeps dock and engine in step until the returned function is called. */
export function followWorkspace(api: DockviewApi): () => void {
  attachDock(api);
  restore(api, useWorkspace.getState().layout);
  matchPanes(api, useWorkspace.getState());

  let saving: number | undefined;
  const save = (): void => {
    saving = undefined;
    tell('workspace.saveLayout', {
      layout: JSON.parse(JSON.stringify({ version: LAYOUT_VERSION, dock: api.toJSON() })),
    });
  };
  const saveBeforeLeaving = (): void => {
    if (saving !== undefined) save();
  };
  const changed = (): void => {
    matchPanes(api, useWorkspace.getState());
    noteActive();
    window.clearTimeout(saving);
    saving = window.setTimeout(save, SAVE_REST_MS);
  };
  const noteActive = (): void => useActiveAgent.setState(api.activePanel?.id ?? null, true);
  const listeners = [
    api.onDidLayoutChange(changed),
    api.onDidActivePanelChange(noteActive),
    api.onDidMovePanel(focusActivePane),
  ];
  window.addEventListener('beforeunload', saveBeforeLeaving);
  const unsubscribe = useWorkspace.subscribe((view, before) => {
    matchPanes(api, view);
    for (const { id } of liveAgents(view)) if (before.agents[id]?.archived !== false) offerPane(id);
  });

  if (api.totalPanels === 0) for (const { id } of liveAgents()) offerPane(id);
  noteActive();
  focusActivePane();

  return () => {
    unsubscribe();
    window.removeEventListener('beforeunload', saveBeforeLeaving);
    window.clearTimeout(saving);
    for (const listener of listeners) listener.dispose();
    attachDock(undefined);
  };
}
