import type { Usage } from '../agent/signals';

/** Dollars per million tokens. */
export interface Price {
  readonly input: number;
  readonly cacheWrite: number;
  readonly cacheWriteHour: number;
  readonly cacheRead: number;
  readonly output: number;
}

/** The user's own prices, by model. */
export type PriceOverrides = Readonly<Record<string, Price>>;

export function priceOf(model: string, overrides: PriceOverrides): Price | null {
  return Object.hasOwn(overrides, model) ? (overrides[model] ?? null) : null;
}

export function costOf({ input, cacheWrite, cacheWriteHour = 0, cacheRead, output }: Usage, price: Price): number {
  const writes = (cacheWrite - cacheWriteHour) * price.cacheWrite + cacheWriteHour * price.cacheWriteHour;
  return (input * price.input + writes + cacheRead * price.cacheRead + output * price.output) / 1e6;
}
