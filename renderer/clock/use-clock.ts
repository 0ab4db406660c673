import { useSyncExternalStore } from 'react';
import { SECOND } from '../../app/quantities';

const readers = new Set<() => void>();
let ticker: number | undefined;

function tick(): void {
  if (!document.hidden) for (const reader of readers) reader();
}

function subscribe(reader: () => void): () => void {
  if (readers.size === 0) ticker = window.setInterval(tick, SECOND);
  readers.add(reader);
  return () => {
    readers.delete(reader);
    if (readers.size === 0) window.clearInterval(ticker);
  };
}

/** Something that depends on the time. One ticker serves the window, and only a changed result renders. */
export function useClock<Value extends string | boolean | null>(read: (now: number) => Value): Value {
  return useSyncExternalStore(subscribe, () => read(Date.now()));
}
