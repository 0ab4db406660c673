import type { ReactNode } from 'react';
import { type DayRange, parseDay } from '../../app/usage/history';
import { Choice } from './choice';

const PRESETS = { '1d': 'Today', '7d': '7 days', '30d': '30 days', '90d': '90 days', all: 'All time' };

export type Period = keyof typeof PRESETS | DayRange;

export function daysOf(period: Period, today: string): DayRange {
  if (typeof period !== 'string') return period;
  return period === 'all' ? {} : { since: parseDay(period, today), until: today };
}

interface Props {
  readonly period: Period;
  readonly range: DayRange;
  readonly onChange: (period: Period) => void;
}

export function RangePicker({ period, range, onChange }: Props): ReactNode {
  const end = (which: keyof DayRange, label: string): ReactNode => (
    <input
      type="date"
      aria-label={label}
      max="9999-12-31"
      value={range[which] ?? ''}
      aria-invalid={Boolean(range.since && range.until && range.since > range.until)}
      onChange={({ target }) => onChange({ ...range, [which]: target.value })}
    />
  );
  return (
    <>
      <Choice
        label="Range"
        options={PRESETS}
        value={typeof period === 'string' ? period : undefined}
        onChange={onChange}
      />
      {end('since', 'First day')}
      <span className="note">to</span>
      {end('until', 'Last day')}
    </>
  );
}
