import { z } from 'zod';
import type { UsageHistory } from '../usage/history';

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
  /** All that the CLIs have recorded. The client chooses the range, groups it and prices it. */
  'usage.history': z.object({}),
} as const;

export interface UsageResults {
  'usage.history': UsageHistory;
}
