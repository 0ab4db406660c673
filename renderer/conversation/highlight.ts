const HIGHLIGHT = 'conversation-match';

function rangesOf(root: Node, query: string): Range[] {
  const pattern = new RegExp(query.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'), 'gi');
  const texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  const ranges: Range[] = [];
  for (let node = texts.nextNode(); node; node = texts.nextNode()) {
    for (const match of node.nodeValue?.matchAll(pattern) ?? []) {
      const range = new Range();
      range.setStart(node, match.index);
      range.setEnd(node, match.index + match[0].length);
      ranges.push(range);
    }
  }
  return ranges;
}

/**
 * Paints `query` wherever it shows in `list`, as rows come and go, and brings it into view once inside the element that
 * `selector` finds. Returns the function that stops it.
 */
export function highlight(list: HTMLElement, query: string, selector: string): () => void {
  let shown = false;
  function paint(): void {
    const ranges = rangesOf(list, query);
    CSS.highlights?.set(HIGHLIGHT, new Highlight(...ranges.slice(0, 1000)));
    const current = shown ? null : list.querySelector(selector);
    const first = current && ranges.find((range) => current.contains(range.startContainer));
    if (!first) return;
    shown = true;
    // Long output scrolls inside the list.
    for (const box of [first.startContainer.parentElement?.closest('pre'), list]) {
      const { top, bottom } = box?.getBoundingClientRect() ?? new DOMRect();
      const match = first.getBoundingClientRect();
      if (match.top < top || match.bottom > bottom) box?.scrollBy(0, match.top - (top + bottom) / 2);
    }
  }
  const observer = new MutationObserver(paint);
  observer.observe(list, { childList: true, subtree: true, characterData: true });
  paint();
  return () => {
    observer.disconnect();
    CSS.highlights?.delete(HIGHLIGHT);
  };
}
