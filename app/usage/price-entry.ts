import { parseDollars } from '../quantities';
import { messageOf, Refusal } from '../refusal';
import type { Price } from './prices';

export const RATE_LABELS: Readonly<Record<keyof Price, string>> = {
  input: 'Input',
  cacheWrite: 'Cache write',
  cacheWriteHour: 'Cache write, 1 h',
  cacheRead: 'Cache read',
  output: 'Output',
};
export const RATES = Object.keys(RATE_LABELS) as (keyof Price)[];

export type PriceEntry = Partial<Record<keyof Price, string>>;

/** Reads a price as typed. A rate left out keeps its `current` figure; a new model's cache costs the same as input. */
export function parsePrice(entry: PriceEntry, current: Price | null): Price {
  function rate(name: keyof Price): number | undefined {
    const typed = entry[name]?.trim();
    try {
      return typed ? parseDollars(typed) : current?.[name];
    } catch (error) {
      throw new Refusal(`${RATE_LABELS[name]}: ${messageOf(error)}`);
    }
  }
  const input = rate('input');
  const output = rate('output');
  if (input === undefined || output === undefined) {
    throw new Refusal('Give both an input and an output price, in dollars per million tokens.');
  }
  const cacheWrite = rate('cacheWrite') ?? input;
  const cacheWriteHour = rate('cacheWriteHour') ?? cacheWrite;
  return { input, cacheWrite, cacheWriteHour, cacheRead: rate('cacheRead') ?? input, output };
}

/** Without the noise that multiplying leaves in a figure, and never with an exponent. */
export function formatRate(dollars: number): string {
  return dollars.toLocaleString('en-US', { maximumFractionDigits: 9, useGrouping: false });
}
