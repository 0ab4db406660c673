import type { Terminal } from '@xterm/xterm';

/** Enough lines to tell one place in the history from another. */
const ANCHOR_LINES = 5;

/**
 * Notes where the user has scrolled to, and returns a function that goes back there after the screen is replaced.
 * A full history drops lines from its top, so the place is found again by its text.
 */
export function anchorScroll(terminal: Pick<Terminal, 'buffer' | 'scrollToLine'>): () => void {
  const textAt = (top: number): string =>
    Array.from({ length: ANCHOR_LINES }, (_, line) =>
      terminal.buffer.active.getLine(top + line)?.translateToString(true),
    ).join('\n');
  const { viewportY, baseY } = terminal.buffer.active;
  const text = textAt(viewportY);
  return () => {
    if (viewportY === baseY) return;
    let top = viewportY;
    while (top >= 0 && textAt(top) !== text) top -= 1;
    terminal.scrollToLine(top < 0 ? viewportY : top);
  };
}
