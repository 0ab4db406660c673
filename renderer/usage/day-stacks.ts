import { counted } from '../../app/budget/tally';
import { DAY } from '../../app/quantities';
import { addDays, type DayRange, type UsageHistory } from '../../app/usage/history';
import type { PriceOverrides } from '../../app/usage/prices';
import { type Grouping, groupsOf, type Totals } from '../../app/usage/summary';

/** More colours than this cannot be told apart, so the last one stands for all the rest. */
const MAX_SERIES = 6;
/** Beyond this, a bar holds whole weeks. */
const MAX_BARS = 120;

export type Measure = 'cost' | 'tokens';

export interface Bar {
  /** The first that it holds. */
  readonly day: string;
  /** One for each series. */
  readonly values: number[];
}

export interface Stacks {
  readonly series: readonly { readonly key: string; readonly name: string }[];
  readonly bars: readonly Bar[];
  /** What one bar holds: `day` or `7 days`. */
  readonly period: string;
}

/** A bar for each day of the range from its first with any use, idle days included. */
export function stacksOf(
  history: UsageHistory,
  range: DayRange,
  by: Grouping,
  measure: Measure,
  prices: PriceOverrides,
): Stacks {
  const size = (sums: Totals): number => (measure === 'cost' ? (sums.cost ?? 0) : counted(sums));
  const groups = groupsOf(history, by, prices)
    .filter((group) => size(group) > 0)
    .sort((a, b) => size(b) - size(a));
  const days = [...new Set(history.rows.map((row) => row.day))].sort();
  const first = days[0] ?? history.today;
  const since = (day: string): number => (Date.parse(day) - Date.parse(first)) / DAY;
  const end = range.until && range.until < history.today ? range.until : history.today;
  const span = Math.max(since(end), since(days.at(-1) ?? first)) + 1;
  const step = span <= MAX_BARS ? 1 : 7 * Math.ceil(span / 7 / MAX_BARS);

  const named = groups.length > MAX_SERIES ? groups.slice(0, MAX_SERIES - 1) : groups;
  const series: Stacks['series'][number][] = named.map(({ key, name }) => ({ key, name }));
  if (named.length < groups.length) series.push({ key: '\0', name: `${groups.length - named.length} others` });
  const bars = Array.from({ length: Math.ceil(span / step) }, (_, index) => ({
    day: addDays(first, index * step),
    values: series.map(() => 0),
  }));
  const keys = new Set(named.map((group) => group.key));
  series.forEach(({ key }, index) => {
    const rows = history.rows.filter((row) => (index < named.length ? row[by] === key : !keys.has(row[by])));
    for (const day of groupsOf({ ...history, rows }, 'day', prices)) {
      const values = bars[Math.floor(since(day.key) / step)]?.values;
      if (values) values[index] = (values[index] ?? 0) + size(day);
    }
  });
  return { series, bars, period: step === 1 ? 'day' : `${step} days` };
}
