import type { IBufferLine, Terminal } from '@xterm/headless';
import { SCROLLBACK_LINES } from '../../app/protocol/messages';
import { drawFlowing } from './draw';
import { Pen } from './pen';
import { dropOldestRows } from './xterm-internals';

/** `live` rows stay with the terminal, which takes them back when it grows. A `batch` takes about a millisecond. */
const ROWS = { live: 400, batch: 200 };
const ERASE_HISTORY = 3;

/**
 * The older part of a terminal's history, kept as the output that draws it at any width. That takes a tenth of the
 * memory of its cells, and neither a snapshot nor a resize has to go through it.
 */
export class PackedHistory {
  readonly #terminal: Terminal;
  readonly #rows: typeof ROWS;
  #batches: { readonly data: string; readonly rows: number }[] = [];

  constructor(terminal: Terminal, rows = ROWS) {
    this.#terminal = terminal;
    this.#rows = rows;
    const forgetIf = (erased: boolean): false => {
      if (erased) this.#batches = [];
      return false;
    };
    terminal.parser.registerEscHandler({ final: 'c' }, () => forgetIf(true));
    for (const prefix of [undefined, '?']) {
      terminal.parser.registerCsiHandler({ prefix, final: 'J' }, ([what]) =>
        forgetIf(what === ERASE_HISTORY && terminal.buffer.active.type === 'normal'),
      );
    }
  }

  /** Written to a fresh terminal, this goes before all that the terminal itself still has. */
  get data(): string {
    this.prune();
    return this.#batches.map(({ data }) => data).join('');
  }

  get isEmpty(): boolean {
    return this.#batches.length === 0;
  }

  get isDue(): boolean {
    return this.#terminal.buffer.normal.baseY >= this.#rows.live + this.#rows.batch;
  }

  /** Takes one batch of whole lines from the terminal, and says whether there was one. */
  pack(): boolean {
    const { normal } = this.#terminal.buffer;
    const rowAt = (y: number): IBufferLine => normal.getLine(y) as IBufferLine;
    const most = normal.baseY - this.#rows.live;
    let rows = this.#rows.batch;
    while (rows <= most && rowAt(rows).isWrapped) rows++;
    if (rows > most) return false;

    this.prune();
    const pen = new Pen(this.#terminal);
    const drawn = Array.from({ length: rows }, (_, y) => drawFlowing(rowAt(y), rowAt(y + 1), this.#terminal.cols, pen));
    this.#batches.push({ data: drawn.join(''), rows });
    dropOldestRows(this.#terminal, rows);
    return true;
  }

  /** Forgets what is past the limit. That is everything once the terminal is full, and has dropped what came next. */
  prune(): void {
    let rows = this.#terminal.buffer.normal.baseY;
    const lastPast = this.#batches.findLastIndex((batch) => {
      const past = rows >= SCROLLBACK_LINES;
      rows += batch.rows;
      return past;
    });
    this.#batches.splice(0, lastPast + 1);
  }
}
