import type { ReactNode } from 'react';
import { compactedLine, type Row } from '../../app/conversation/rows';
import { count } from '../agents/wording';

interface Props {
  readonly rows: readonly Row[];
  /** The positions of the compactions before the first row, and after the last. */
  readonly earlier: readonly number[];
  readonly later: readonly number[];
  readonly running: boolean;
  readonly go: (position?: number) => void;
}

/** A dot beside the scrollbar for each compaction. A hollow one at either end stands for those not yet read. */
export function Dots({ rows, earlier, later, running, go }: Props): ReactNode {
  const dot = (key: string, label: string, along: number, look: string, position?: number): ReactNode => (
    <button
      key={key}
      type="button"
      tabIndex={-1}
      aria-label={label}
      title={label}
      data-look={look}
      style={{ top: `${100 * along}%` }}
      onClick={() => go(position)}
    />
  );
  return (
    <div className="dots">
      {earlier.length > 0 && dot('earlier', count(earlier.length, 'earlier compaction'), 0, 'hollow', earlier.at(-1))}
      {rows.map((row, index) => {
        const along = (index + 0.5) / (rows.length + Number(running));
        if (row.kind === 'compaction-failed') return dot(row.key, 'Failed compaction', along, 'failed', row.position);
        return (
          row.kind === 'compaction' && dot(row.key, compactedLine(row.before, row.after), along, 'done', row.position)
        );
      })}
      {later.length > 0 && dot('later', count(later.length, 'later compaction'), 1, 'hollow', later[0])}
      {running && later.length === 0 && dot('running', 'Running compaction', 1, 'running')}
    </div>
  );
}
