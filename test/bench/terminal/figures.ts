import { setTimeout as delay } from 'node:timers/promises';

/** The wall clock to a fraction of a millisecond, as the probe reads it too. */
export const now = () => performance.timeOrigin + performance.now();

export function percentile(values: number[], share: number): number {
  return [...values].sort((a, b) => a - b)[Math.ceil(values.length * share) - 1];
}

export const median = (values: number[]) => percentile(values, 0.5);

/** What never came counts as infinitely late. */
export const figure = (value: number) =>
  Number.isFinite(value) ? String(Number(value.toFixed(Math.abs(value) < 20 ? 1 : 0))) : 'never';

export const spread = (values: number[]) => `${figure(median(values))} / ${figure(percentile(values, 0.95))}`;

export async function until<T>(what: string, check: () => T | Promise<T>, timeout = 90_000): Promise<T> {
  for (const end = Date.now() + timeout; Date.now() < end; await delay(50)) {
    const result = await check();
    if (result) return result;
  }
  throw new Error(`Gave up waiting for ${what}.`);
}

/** In Markdown, as docs/performance.md has them. */
export function printTable(title: string, rows: Record<string, string | number>[]): void {
  const columns = [...new Set(rows.flatMap(Object.keys))];
  const cells = [columns, columns.map(() => '---'), ...rows.map((row) => columns.map((column) => row[column] ?? ''))];
  console.log(`\n${title}\n\n${cells.map((row) => `| ${row.join(' | ')} |`).join('\n')}`);
}
