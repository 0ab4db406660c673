import { type KeyboardEvent, type ReactNode, useState } from 'react';
import { Dialog } from '../dialogs/dialog';
import { closeDialog } from '../dialogs/dialog-state';
import { GRIDS, type Grid, MAX_GRID } from './grid';
import { arrangeGrid } from './layout';

const STEPS: Readonly<Record<string, number>> = {
  ArrowLeft: -1,
  ArrowRight: 1,
  ArrowUp: -MAX_GRID.columns,
  ArrowDown: MAX_GRID.columns,
};

function step({ key, currentTarget }: KeyboardEvent<HTMLElement>, index: number): void {
  currentTarget.parentElement?.querySelectorAll('button')[index + (STEPS[key] ?? 0)]?.focus();
}

export function GridDialog(): ReactNode {
  const [pointed, setPointed] = useState<Grid>({ columns: 1, rows: 1 });
  return (
    <Dialog title="Arrange panes in a grid" width={400}>
      <div className="dialog-body stack">
        <div className="grid-picker">
          {GRIDS.map((grid, index) => (
            <button
              key={`${grid.columns}x${grid.rows}`}
              type="button"
              data-covered={grid.columns <= pointed.columns && grid.rows <= pointed.rows}
              onFocus={() => setPointed(grid)}
              onPointerMove={(event) => event.currentTarget.focus()}
              onKeyDown={(event) => step(event, index)}
              onClick={() => {
                closeDialog();
                arrangeGrid(grid);
              }}
            >
              {grid.columns} × {grid.rows}
            </button>
          ))}
        </div>
        <p className="note">Columns × rows. Panes that do not fit become tabs.</p>
      </div>
    </Dialog>
  );
}
