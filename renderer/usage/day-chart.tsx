import type { ReactNode } from 'react';
import { Bar, BarChart, CartesianGrid, Tooltip, XAxis, YAxis } from 'recharts';
import { formatDollars, formatSize } from '../../app/quantities';
import { formatCount } from '../../app/usage/summary';
import { AXIS, GRID, TOOLTIP } from './chart-style';
import type { Bar as DayBar, Measure, Stacks } from './day-stacks';

const colour = (index: number): string => `var(--series-${index})`;
const shortDay = (day: string): string =>
  new Date(day).toLocaleDateString('en-US', { month: 'short', day: 'numeric', timeZone: 'UTC' });

export function DayChart({ stacks: { series, bars }, measure }: { stacks: Stacks; measure: Measure }): ReactNode {
  const [rough, exact] = measure === 'cost' ? [formatDollars, formatDollars] : [formatSize, formatCount];
  return (
    <div className="usage-chart">
      <BarChart responsive width="100%" height={190} data={bars} aria-label="Usage over time" maxBarSize={48}>
        <CartesianGrid {...GRID} />
        <XAxis {...AXIS} dataKey="day" tickFormatter={shortDay} minTickGap={24} height={22} />
        <YAxis {...AXIS} width="auto" tickFormatter={rough} />
        <Tooltip
          {...TOOLTIP}
          cursor={{ stroke: 'none', fill: 'var(--hover)' }}
          formatter={(value) => exact(Number(value))}
        />
        {series.map(({ key, name }, index) => (
          <Bar
            key={key}
            name={name}
            dataKey={(bar: DayBar) => bar.values[index]}
            stackId="all"
            fill={colour(index)}
            isAnimationActive={false}
          />
        ))}
      </BarChart>
      <ul className="note" aria-label="Legend">
        {series.map(({ key, name }, index) => (
          <li key={key} className="clip" title={name}>
            <i style={{ background: colour(index) }} />
            {name}
          </li>
        ))}
      </ul>
    </div>
  );
}
