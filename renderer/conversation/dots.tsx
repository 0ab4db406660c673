import type { ReactNode } from 'react';
import type { SizeRange } from 'react-virtuoso';
import { compactedLine, type Row } from '../../app/conversation/rows';
import { formatCount } from '../../app/quantities';

/** The middle of a rule, in pixels below its row's top, plus the list's own header. */
const RULE_MIDDLE = 24;

/** The heights that the list has measured or assumed for its rows, which are what its scrollbar goes by. */
export interface Layout {
  readonly sizes: readonly SizeRange[];
  readonly height: number;
}

/** Beside the row itself while everything fits, and otherwise as far down as the row is in the whole. */
function topOf({ sizes, height }: Layout, index: number): string {
  const offset = sizes.reduce(
    (sum, { startIndex, endIndex, size }) => sum + size * Math.max(0, Math.min(index, endIndex + 1) - startIndex),
    RULE_MIDDLE,
  );
  return `clamp(8px, min(${offset}px, ${(100 * offset) / (height || 1)}%), 100% - 8px)`;
}

interface Props {
  readonly layout: Layout;
  readonly rows: readonly Row[];
  /** The positions of the compactions before the first row, and after the last. */
  readonly earlier: readonly number[];
  readonly later: readonly number[];
  readonly running: boolean;
  readonly go: (position?: number) => void;
}

/** A dot beside the scrollbar for each compaction. A hollow one at either end stands for those not yet read. */
export function Dots({ layout, rows, earlier, later, running, go }: Props): ReactNode {
  const dot = (key: string, label: string, top: string, look: string, position?: number): ReactNode => (
    <button
      key={key}
      type="button"
      tabIndex={-1}
      aria-label={label}
      title={label}
      data-look={look}
      style={{ top }}
      onClick={() => go(position)}
    />
  );
  return (
    <div className="dots">
      {earlier.length > 0 &&
        dot('earlier', formatCount(earlier.length, 'earlier compaction'), '8px', 'hollow', earlier.at(-1))}
      {rows.map((row, index) => {
        if (row.kind === 'compaction-failed')
          return dot(row.key, 'Failed compaction', topOf(layout, index), 'failed', row.position);
        return (
          row.kind === 'compaction' &&
          dot(row.key, compactedLine(row.before, row.after, row.removed), topOf(layout, index), 'done', row.position)
        );
      })}
      {later.length > 0 &&
        dot('later', formatCount(later.length, 'later compaction'), 'calc(100% - 8px)', 'hollow', later[0])}
      {running && later.length === 0 && dot('running', 'Running compaction', topOf(layout, rows.length), 'running')}
    </div>
  );
}
