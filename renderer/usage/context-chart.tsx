import type { ReactNode } from 'react';
import { Area, AreaChart, CartesianGrid, ReferenceLine, Tooltip, XAxis, YAxis } from 'recharts';
import type { Compaction } from '../../app/protocol/views';
import { DAY, formatSize, MINUTE } from '../../app/quantities';
import { formatCount } from '../../app/usage/summary';
import { AXIS, GRID, TOOLTIP } from './chart-style';

interface Props {
  /** Oldest first. */
  readonly sizes: readonly { readonly at: number; readonly tokens: number }[];
  readonly compactions: readonly Compaction[];
}

export function ContextChart({ sizes, compactions }: Props): ReactNode {
  const start = sizes[0]?.at ?? 0;
  const marks = compactions.filter(({ at }) => at >= start);
  const drops = marks.flatMap(({ at, after }) => (after === null ? [] : { at, tokens: after }));
  const points = [...sizes, ...drops].sort((a, b) => a.at - b.at);
  const end = Math.max(sizes.at(-1)?.at ?? start, marks.at(-1)?.at ?? start);
  const time = (at: unknown): string =>
    new Date(Number(at)).toLocaleString(undefined, {
      ...(end - start > DAY && { month: 'short', day: 'numeric' }),
      hour: 'numeric',
      minute: '2-digit',
      ...(end - start < 5 * MINUTE && { second: '2-digit' }),
    });
  return (
    <AreaChart
      responsive
      width="100%"
      height="100%"
      data={points}
      margin={{ top: 14, right: 8 }}
      aria-label={`Context over time, with ${marks.length} ${marks.length === 1 ? 'compaction' : 'compactions'} marked`}
    >
      <CartesianGrid {...GRID} />
      <XAxis
        {...AXIS}
        dataKey="at"
        type="number"
        domain={[start, end]}
        ticks={[start, end]}
        interval="preserveStartEnd"
        tickFormatter={time}
        height={20}
      />
      <YAxis {...AXIS} width={40} tickCount={3} tickFormatter={formatSize} />
      <Tooltip {...TOOLTIP} labelFormatter={time} formatter={(tokens) => formatCount(Number(tokens))} />
      <Area
        name="Context"
        type="stepAfter"
        dataKey="tokens"
        stroke="var(--busy)"
        fill="var(--busy)"
        fillOpacity={0.15}
        isAnimationActive={false}
      />
      {marks.map(({ at }) => (
        <ReferenceLine
          key={at}
          x={at}
          stroke="var(--accent)"
          strokeDasharray="3 3"
          label={{ value: '▾', position: 'top', offset: 2, fill: 'var(--accent)' }}
        />
      ))}
    </AreaChart>
  );
}
