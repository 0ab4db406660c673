import type { Page } from '../protocol/conversation';

/** Makes one page of two. Null unless `added` ends where `shown` starts, or starts where it ends. */
export function joinPages(shown: Page, added: Page): Page | null {
  if (added.transcript !== shown.transcript) return null;
  if (added.from === shown.to) {
    const settled = shown.entries.filter(({ position }) => position < added.from);
    return { ...added, from: shown.from, entries: [...settled, ...added.entries] };
  }
  return added.to === shown.from ? { ...shown, from: added.from, entries: [...added.entries, ...shown.entries] } : null;
}
