import type { Tokens, Usage } from '../agent/signals';
import { costOf, type PriceOverrides, priceOf } from '../usage/prices';

/** Kept by model and not as dollars, so that a corrected price corrects the cost. */
export type ByModel = Readonly<Record<string, Usage>>;

/** What one agent has spent. */
export interface Tally {
  readonly lifetime: ByModel;
  /** The local midnight that began the last day on which it spent anything, and that day's share. */
  readonly day: number;
  readonly thatDay: ByModel;
  /** That day's counted tokens by account, which a carry-over can change. */
  readonly byAccount: Readonly<Record<string, number>>;
}

export const emptyTally: Tally = { lifetime: {}, day: 0, thatDay: {}, byAccount: {} };

/** Local midnight, `later` days on from the day that holds `time`. */
export function midnight(time: number, later = 0): number {
  const date = new Date(time);
  return new Date(date.getFullYear(), date.getMonth(), date.getDate() + later).getTime();
}

export function addToTally(tally: Tally, model: string, usage: Usage, at: number, account: string): Tally {
  const add = (to: ByModel): ByModel => ({
    ...to,
    [model]: sum(Object.hasOwn(to, model) ? [to[model], usage] : [usage]),
  });
  const itsDay = midnight(at);
  const lifetime = add(tally.lifetime);
  if (itsDay < tally.day) return { ...tally, lifetime };
  const { thatDay, byAccount } = itsDay === tally.day ? tally : emptyTally;
  const share = (byAccount[account] ?? 0) + counted(usage);
  return { lifetime, day: itsDay, thatDay: add(thatDay), byAccount: { ...byAccount, [account]: share } };
}

export function spentToday({ day, thatDay }: Tally, now: number): ByModel {
  return day >= midnight(now) ? thatDay : {};
}

export function todayByAccount({ day, byAccount }: Tally, now: number): Tally['byAccount'] {
  return day >= midnight(now) ? byAccount : {};
}

export function tokensOf(spent: ByModel): Tokens {
  const { input, cacheWrite, cacheRead, output } = sum(Object.values(spent));
  return { input, cacheWrite, cacheRead, output };
}

/** What a cap counts. Cache reads are left out: they cost a tenth as much, and would swamp the rest. */
export function counted({ input, cacheWrite, output }: Tokens): number {
  return input + cacheWrite + output;
}

/** The cost of the models that have a price, and the first that has none. */
export function dollarsOf(spent: ByModel, prices: PriceOverrides): { dollars: number; unpriced: string | null } {
  let dollars = 0;
  let unpriced: string | null = null;
  for (const [model, usage] of Object.entries(spent)) {
    const price = priceOf(model, prices);
    if (price) dollars += costOf(usage, price);
    else unpriced ??= model;
  }
  return { dollars, unpriced };
}

function sum(usages: readonly (Usage | undefined)[]): Required<Usage> {
  const of = (part: keyof Usage): number => usages.reduce((total, usage) => total + (usage?.[part] ?? 0), 0);
  return {
    input: of('input'),
    cacheWrite: of('cacheWrite'),
    cacheWriteHour: of('cacheWriteHour'),
    cacheRead: of('cacheRead'),
    output: of('output'),
  };
}
