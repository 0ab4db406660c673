import { z } from 'zod';

const dollars = z.number().nonnegative();
export const priceSchema = z.object({
  input: dollars,
  cacheWrite: dollars,
  cacheWriteHour: dollars,
  cacheRead: dollars,
  output: dollars,
});

export const usageCalls = {
  /** A null price removes the user's own. */
  'prices.set': z.object({ model: z.string().trim().min(1), price: priceSchema.nullable() }),
} as const;

export type UsageResults = Record<never, never>;
