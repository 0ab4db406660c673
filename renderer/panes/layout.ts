import type { AddPanelPositionOptions, DockviewApi, DockviewGroupPanel, IDockviewPanel } from 'dockview-react';
import type { KeyboardEvent } from 'react';
import { tell } from '../engine/connection';
import { liveAgents, useWorkspace } from '../engine/workspace';
import { dismissToast } from '../notices/toasts';
import { type Grid, gridLayout, PANE } from './grid';
import { useActiveAgent, useFocusRequest } from './pane-state';

/** A pane is split to make room only while both halves keep about 60 columns and 14 rows. */
const COMFORTABLE = { width: 500, height: 320 };

let dock: DockviewApi | undefined;

export function attachDock(api: DockviewApi | undefined): void {
  dock = api;
}

/** Call it only for something that the user did. */
export function markRead(agent: string): void {
  dismissToast(agent);
  if (useWorkspace.getState().agents[agent]?.unread) tell('agents.markRead', { agent });
}

export function focusActivePane(): void {
  useFocusRequest.setState(dock?.activePanel?.id ?? null, true);
}

/** For a menu, popover or dialog that has closed: the terminal gets the keyboard, unless something else has taken it. */
export function returnFocusToPane(closing: Event): void {
  closing.preventDefault();
  if (document.activeElement === document.body) focusActivePane();
}

/** An empty cell, or else half of the largest pane that can spare it. */
function freePlace(api: DockviewApi): AddPanelPositionOptions | undefined {
  if (api.groups.length === 0) return { direction: 'right' };
  const empty = [api.activeGroup, ...api.groups].find((group) => group?.size === 0);
  if (empty) return { referenceGroup: empty };
  const area = ({ width, height }: DockviewGroupPanel): number => width * height;
  for (const group of [...api.groups].sort((a, b) => area(b) - area(a))) {
    if (group.width >= 2 * COMFORTABLE.width) return { referenceGroup: group, direction: 'right' };
    if (group.height >= 2 * COMFORTABLE.height) return { referenceGroup: group, direction: 'below' };
  }
  return undefined;
}

function addPane(api: DockviewApi, id: string, position?: AddPanelPositionOptions, inactive = false): IDockviewPanel {
  return api.addPanel({ id, component: PANE, title: useWorkspace.getState().agents[id]?.name, position, inactive });
}

/** Gives an agent a pane where there is room, and leaves the keyboard where it is. */
export function offerPane(agent: string): void {
  if (!dock || dock.getPanel(agent) || dock.hasMaximizedGroup()) return;
  const place = freePlace(dock);
  if (place) addPane(dock, agent, place, dock.totalPanels > 0);
}

/** Goes to an agent because the user asked to, giving it a pane if it has none. */
export function revealAgent(agent: string): void {
  if (useWorkspace.getState().agents[agent]?.archived) return;
  markRead(agent);
  // A phone has no dock, and shows the active agent alone.
  if (!dock) {
    useActiveAgent.setState(agent, true);
    return;
  }
  const existing = dock.getPanel(agent);
  if (dock.hasMaximizedGroup() && !existing?.api.isMaximized()) dock.exitMaximizedGroup();
  (existing ?? addPane(dock, agent, freePlace(dock))).api.setActive();
  focusActivePane();
}

export function hidePane(agent: string): void {
  dock?.getPanel(agent)?.api.close();
  focusActivePane();
}

export function toggleZoom(agent: string): void {
  const pane = dock?.getPanel(agent)?.api;
  if (pane?.isMaximized()) pane.exitMaximized();
  else pane?.maximize();
  focusActivePane();
}

/** Moves a tab out beside its neighbours. A pane by itself gets an empty cell beside it instead. */
export function splitPane(agent: string, direction: 'right' | 'below'): void {
  const pane = dock?.getPanel(agent);
  if (!dock || !pane) return;
  const shared = pane.group.size > 1;
  const group = dock.addGroup({ referenceGroup: pane.group, direction });
  if (shared) pane.api.moveTo({ group });
  focusActivePane();
}

export function cyclePanes(step: 1 | -1): void {
  const panes = dock?.panels ?? [];
  const next = panes.at((panes.findIndex(({ id }) => id === dock?.activePanel?.id) + step) % panes.length);
  if (next) revealAgent(next.id);
}

export function movePaneFocus(direction: 'left' | 'right' | 'up' | 'down'): void {
  if (!dock?.activeGroup) return;
  dock.exitMaximizedGroup();
  const next = dock.adjacentGroupInDirection(dock.activeGroup, direction);
  if (next?.activePanel) revealAgent(next.activePanel.id);
  else if (next) {
    next.api.setActive();
    dock.groups
      .find(({ id }) => id === next.id)
      ?.element.querySelector<HTMLElement>('.empty button')
      ?.focus();
  }
}

/** Keeps every open pane, those on screen first, and fills spare cells with agents that have none. */
export function arrangeGrid(grid: Grid): void {
  if (!dock) return;
  dock.exitMaximizedGroup();
  const active = dock.activePanel?.id;
  const open = [...dock.panels].sort((a, b) => Number(b.api.isVisible) - Number(a.api.isVisible)).map(({ id }) => id);
  const hidden = liveAgents()
    .map(({ id }) => id)
    .filter((id) => !open.includes(id));
  const agents = [...open, ...hidden].slice(0, Math.max(open.length, grid.columns * grid.rows));
  dock.fromJSON(gridLayout(grid, agents, dock.width, dock.height), { reuseExistingPanels: true });
  if (active) dock.getPanel(active)?.api.setActive();
  focusActivePane();
}

/** For the sidebar and the status bar. Their menus and popovers are outside them in the page, and keep their own Esc. */
export function escapeToPane({ key, target, currentTarget }: KeyboardEvent<HTMLElement>): void {
  if (key === 'Escape' && currentTarget.contains(target as Node)) focusActivePane();
}
