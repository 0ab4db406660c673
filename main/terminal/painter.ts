import type { IBuffer, IMarker, Terminal } from '@xterm/headless';
import type { TerminalSize } from '../machines/machine';
import { drawInputModes, drawRow, moveTo } from './draw';
import { Pen } from './pen';

/**
 * Keeps another terminal looking like a headless one. Only cells and input modes reach it, never the program's own
 * sequences, so it is asked no query, and its size need not match.
 */
export class Painter {
  readonly #terminal: Terminal;
  #rows: string[] = [];
  /** The last line of history that has been passed on. */
  #passed: IMarker | undefined;

  constructor(terminal: Terminal) {
    this.#terminal = terminal;
    // A reset replaces the buffer, and leaves its markers where they were.
    terminal.parser.registerEscHandler({ final: 'c' }, () => {
      this.#passed?.dispose();
      return false;
    });
  }

  /** The next painting assumes nothing about the other terminal's screen. */
  forgetScreen(): void {
    this.#rows = [];
  }

  /** Counts the history so far as passed on. */
  skipHistory(): void {
    const { type, baseY, cursorY } = this.#terminal.buffer.active;
    if (type === 'alternate') return;
    this.#passed?.dispose();
    this.#passed = baseY > 0 ? this.#terminal.registerMarker(-cursorY - 1) : undefined;
  }

  paint(outer: TerminalSize): string {
    const { cols, rows, buffer } = this.#terminal;
    const { active } = buffer;
    const width = Math.min(cols, outer.cols);
    // Of a screen that is too tall, the bottom is shown, unless the cursor is higher.
    const cut = Math.max(0, Math.min(rows - outer.rows, active.cursorY));
    const history = this.#scrollOff(width, outer.rows);
    const wanted = Array.from({ length: outer.rows }, (_, y) => this.#row(active, active.baseY + cut + y, width));
    const changes = wanted.map((row, y) => (row === this.#rows[y] ? '' : moveTo(0, y) + row));
    this.#rows = wanted;
    const cursor = moveTo(active.cursorX, active.cursorY - cut);
    return `\x1b[?2026h${history}${changes.join('')}${cursor}\x1b[?2026l`;
  }

  modes(): string {
    return drawInputModes(this.#terminal);
  }

  /** Writes new lines of history from the top, and scrolls them into the other terminal's own. */
  #scrollOff(width: number, height: number): string {
    const { active } = this.#terminal.buffer;
    const from = (this.#passed?.line ?? -1) + 1;
    const count = active.baseY - from;
    if (count <= 0) return '';
    const lines = Array.from({ length: count }, (_, y) => this.#row(active, from + y, width));
    this.skipHistory();
    this.forgetScreen();
    return `\x1b[H${lines.join('\r\n')}${'\n'.repeat(height)}`;
  }

  #row(buffer: IBuffer, y: number, width: number): string {
    const line = y < buffer.baseY + this.#terminal.rows && buffer.getLine(y);
    const pen = new Pen(this.#terminal);
    return `\x1b[2K${line ? drawRow(line, width, pen) + pen.plain() : ''}`;
  }
}
