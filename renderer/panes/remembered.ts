import { create } from 'zustand';

/** What this window has changed, which holds even when storage is full. */
const useChanges = create<Readonly<Record<string, string>>>(() => ({}));

export function recall(key: string): string {
  return useChanges.getState()[key] ?? localStorage.getItem(key) ?? '';
}

/** Keeps a text through a reload. Each has its own key, so that two windows never overwrite each other's. */
export function remember(key: string, text: string): void {
  useChanges.setState({ [key]: text });
  if (text === '') localStorage.removeItem(key);
  else localStorage.setItem(key, text);
}

export function useRemembered(key: string): [text: string, change: (text: string) => void] {
  const text = useChanges((changes) => changes[key]) ?? recall(key);
  return [text, (changed) => remember(key, changed)];
}
