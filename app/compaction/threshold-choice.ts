import type { AgentView } from '../protocol/views';
import { formatSize } from '../quantities';

/** The slider's stops. Null sets no size, and leaves it to the CLI. */
export const STOPS = [null, 100_000, 150_000, 200_000, 300_000, 500_000, 1_000_000] as const;

/** Where a value stands among the stops: a fraction if it is between two. */
export function positionOf(value: number | null): number {
  if (value === null) return 0;
  const above = STOPS.findIndex((stop) => stop !== null && stop >= value);
  if (above < 0) return STOPS.length - 1;
  const [low, high] = [STOPS[above - 1] ?? 0, STOPS[above] ?? value];
  return above - (high - value) / (high - low);
}

/** Exact, unlike a meter's figure: 120,500 must not read as 120K. */
export function formatThreshold(value: number | null): string {
  if (value === null) return "CLI's own";
  return value % (value < 1e6 ? 1e3 : 1e5) === 0 ? formatSize(value) : value.toLocaleString('en-US');
}

export function thresholdWarnings(value: number | null, context: AgentView['context']): string[] {
  if (value === null || !context) return [];
  const { tokens, window } = context;
  return [
    ...(value < tokens
      ? [`This is below the present size of ${formatSize(tokens)}, so a compaction will follow.`]
      : []),
    ...(window !== null && value > window
      ? [`This is above the model's window of ${formatSize(window)}, so the CLI will compact sooner.`]
      : []),
  ];
}
