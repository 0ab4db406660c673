export const WINDOW_VARIABLE = 'CLAUDE_CODE_AUTO_COMPACT_WINDOW';

/** The CLI compacts this far short of its window, to leave room for the summary. */
const RESERVE = 33_000;
const MIN_WINDOW = 100_000;
const MAX_WINDOW = 1_000_000;
const UNITS: Readonly<Record<string, number>> = { '': 1, k: 1e3, m: 1e6 };

const clamp = (window: number): number => Math.min(MAX_WINDOW, Math.max(MIN_WINDOW, Math.round(window)));

/** The context size at which the CLI compacts under this window. */
export function firesAt(window: number): number {
  return window - RESERVE;
}

/** The window that makes the CLI compact as near to `threshold` as it allows. */
export function windowFor(threshold: number): number {
  return clamp(threshold + RESERVE);
}

/** The window that the CLI takes from a user's value. Null for `auto` and anything else that sets none. */
export function parseWindow(value: string | number | undefined): number | null {
  const [, digits, unit = ''] = /^(\d+(?:\.\d+)?)([km]?)$/.exec(String(value).trim().toLowerCase()) ?? [];
  const window = Number(digits) * (UNITS[unit] ?? 1);
  return window > 0 ? clamp(window) : null;
}
