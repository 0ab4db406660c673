import type { KeyboardEvent } from 'react';

/** Where a key moves the cursor of a list, which then has taken that key. Null for any other key. */
export function stepFor(event: KeyboardEvent, at: number, count: number, page = 10): number | null {
  const steps: Record<string, number> = {
    ArrowDown: 1,
    ArrowUp: -1,
    PageDown: page,
    PageUp: -page,
    End: count,
    Home: -count,
  };
  const step = steps[event.key];
  if (step === undefined || event.ctrlKey || event.metaKey || event.altKey) return null;
  event.preventDefault();
  return Math.max(0, Math.min(count - 1, at + step));
}
