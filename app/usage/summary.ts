import type { Tokens } from '../agent/signals';
import { counted } from '../budget/tally';
import { formatDollars } from '../quantities';
import type { UsageHistory, UsageRow } from './history';
import { costOf, type Price, type PriceOverrides, priceOf } from './prices';

export const GROUPINGS = ['day', 'project', 'agent', 'account', 'model'] as const;
export type Grouping = (typeof GROUPINGS)[number];

export const PART_LABELS: Readonly<Record<keyof Tokens, string>> = {
  input: 'Input',
  cacheWrite: 'Cache write',
  cacheRead: 'Cache read',
  output: 'Output',
};
export const PARTS = Object.keys(PART_LABELS) as (keyof Tokens)[];

export interface Totals extends Tokens {
  readonly requests: number;
  /** Dollars, for the models that have a price. Null when tokens were spent and none has. */
  readonly cost: number | null;
  /** The models that `cost` leaves out. */
  readonly unpriced: readonly string[];
}

export interface Group extends Totals {
  /** Two agents may share a name, but never a key. */
  readonly key: string;
  readonly name: string;
}

export function totalsOf(rows: readonly UsageRow[], overrides: PriceOverrides): Totals {
  const sums = { input: 0, cacheWrite: 0, cacheRead: 0, output: 0, requests: 0 };
  const prices = new Map<string, Price | null>();
  let dollars = 0;
  for (const row of rows) {
    for (const part of PARTS) sums[part] += row[part];
    sums.requests += row.requests;
    if (!prices.has(row.model)) prices.set(row.model, priceOf(row.model, overrides));
    const price = prices.get(row.model);
    if (price) dollars += costOf(row, price);
  }
  const unpriced = [...prices].flatMap(([model, price]) => (price ? [] : model)).sort();
  const unknown = unpriced.length > 0 && unpriced.length === prices.size;
  return { ...sums, cost: unknown ? null : Math.round(dollars * 1e6) / 1e6, unpriced };
}

/** Days in order; anything else with the dearest first. */
export function groupsOf(history: UsageHistory, by: Grouping, overrides: PriceOverrides): Group[] {
  const members = new Map<string, UsageRow[]>();
  for (const row of history.rows) {
    const rows = members.get(row[by]);
    if (rows) rows.push(row);
    else members.set(row[by], [row]);
  }
  return [...members]
    .map(([key, rows]) => ({ key, name: nameOf(history, by, key), ...totalsOf(rows, overrides) }))
    .sort(
      (a, b) =>
        (by === 'day' ? 0 : (b.cost ?? 0) - (a.cost ?? 0) || counted(b) - counted(a)) || (a.key < b.key ? -1 : 1),
    );
}

function nameOf({ agentNames, accountNames }: UsageHistory, by: Grouping, key: string): string {
  if (by === 'agent') return key === '' ? 'Outside Bellows' : (agentNames[key] ?? `Removed agent ${key.slice(0, 8)}`);
  if (key === '') return `Unknown ${by}`;
  return by === 'account' ? (accountNames[key] ?? key) : key;
}

/** A plus marks a cost that leaves out a model with no price. */
export function formatCost({ cost, unpriced }: Totals): string {
  if (cost === null) return 'no price';
  return `${formatDollars(cost)}${unpriced.length > 0 ? '+' : ''}`;
}

export function formatCount(count: number): string {
  return count.toLocaleString('en-US');
}
