import type { SerializedDockview } from 'dockview-react';

export interface Grid {
  readonly columns: number;
  readonly rows: number;
}

export const MAX_GRID: Grid = { columns: 5, rows: 4 };

/** Row by row, from 1×1 to 5×4. */
export const GRIDS: readonly Grid[] = Array.from({ length: MAX_GRID.columns * MAX_GRID.rows }, (_, index) => ({
  columns: (index % MAX_GRID.columns) + 1,
  rows: Math.floor(index / MAX_GRID.columns) + 1,
}));

/** The name under which the dock knows the pane component. A pane's id is its agent's. */
export const PANE = 'agent';

/** Equal cells, filled in reading order. Agents beyond the last cell become tabs, and cells beyond the last agent stay empty. */
export function gridLayout(
  { columns, rows }: Grid,
  agents: readonly string[],
  width: number,
  height: number,
): SerializedDockview {
  const cell = (index: number) => {
    const views = agents.filter((_, position) => position % (columns * rows) === index);
    return { type: 'leaf' as const, size: width / columns, data: { id: `cell-${index}`, views, activeView: views[0] } };
  };
  const row = (index: number) => ({
    type: 'branch' as const,
    size: height / rows,
    data: Array.from({ length: columns }, (_, column) => cell(index * columns + column)),
  });
  return {
    grid: {
      width,
      height,
      orientation: 'VERTICAL' as SerializedDockview['grid']['orientation'],
      root: { type: 'branch', size: width, data: Array.from({ length: rows }, (_, index) => row(index)) },
    },
    panels: Object.fromEntries(agents.map((id) => [id, { id, contentComponent: PANE }])),
    activeGroup: 'cell-0',
  };
}
