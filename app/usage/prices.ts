import type { Usage } from '../agent/signals';
import { PRICE_TABLE, type Price } from './price-table';

export type { Price };

/** The user's own prices, by model. */
export type PriceOverrides = Readonly<Record<string, Price>>;

/** A model's name without what gateways, clouds and snapshots add to it. A variant or another version stays apart. */
function plainName(model: string): string {
  return model
    .trim()
    .toLowerCase()
    .replace(/^.*\/|\[\w+\]$/g, '')
    .replace(/^([a-z-]+\.)?(anthropic|openai|deepseek)\./, '')
    .replace(/-v\d+:\d+$|(?<=^claude.*)-v\d+$/, '')
    .replace(/[-@]20\d\d-?\d\d-?\d\d$/, '')
    .replaceAll('.', '-');
}

const listed = new Map(Object.entries(PRICE_TABLE).map(([model, price]) => [plainName(model), price]));

/** The name under which the user has priced a model, if they have. */
export function overrideFor(model: string, overrides: PriceOverrides): string | undefined {
  if (Object.hasOwn(overrides, model)) return model;
  const name = plainName(model);
  return Object.keys(overrides).find((other) => plainName(other) === name);
}

/** Null for a model that neither the user nor the table has priced: a price is never guessed. */
export function priceOf(model: string, overrides: PriceOverrides): Price | null {
  const own = overrideFor(model, overrides);
  return (own === undefined ? listed.get(plainName(model)) : overrides[own]) ?? null;
}

export function costOf({ input, cacheWrite, cacheWriteHour = 0, cacheRead, output }: Usage, price: Price): number {
  const writes = (cacheWrite - cacheWriteHour) * price.cacheWrite + cacheWriteHour * price.cacheWriteHour;
  return (input * price.input + writes + cacheRead * price.cacheRead + output * price.output) / 1e6;
}
