import type { IBufferLine, Terminal } from '@xterm/headless';
import type { TerminalSize } from '../machines/machine';
import { watchAlerts } from './alerts';
import { unfinishedEscape } from './escapes';
import { openHeadless } from './headless';
import { PackedHistory } from './packed-history';
import { ParseQueue } from './parse-queue';
import type { Screen, ScreenRow } from './screen';
import { snapshotOf } from './snapshot';
import { internalsOf } from './xterm-internals';

/** Milliseconds between two batches of history being packed, so that a flood spends little on lines that it will replace. */
const PACK_EVERY = 100;

export interface MirrorListener {
  /** An answer to a terminal query, for the program that asked. */
  reply(data: string): void;
  programStatus(text: string): void;
  title(text: string): void;
  /** A bell, which has no text, or a terminal notification. */
  alert?(text: string): void;
  /** Some of the backlog has been parsed. */
  parsed(): void;
  /** Whether a flood should be parsed slowly for now. */
  givesWay?(): boolean;
  colours(): { readonly foreground: string; readonly background: string };
}

export interface Snapshot extends TerminalSize {
  /** Written to a fresh terminal, this gives the same screen, scrollback and modes. */
  readonly data: string;
}

/** A terminal with no window, which sees everything that a pane's program writes and answers its queries. */
export class Mirror {
  readonly #terminal: Terminal;
  readonly #queue: ParseQueue;
  readonly #packed: PackedHistory;
  #packing: NodeJS.Timeout | undefined;
  #unfinished = '';

  constructor(size: TerminalSize, listener: MirrorListener) {
    const terminal = openHeadless(size);
    this.#terminal = terminal;
    this.#packed = new PackedHistory(terminal);
    this.#queue = new ParseQueue({
      parse: (text) => internalsOf(terminal)._inputHandler.parse(text),
      parsed: () => {
        this.#packSoon();
        listener.parsed();
      },
      givesWay: () => listener.givesWay?.() ?? false,
    });
    terminal.onData(listener.reply);
    terminal.onTitleChange(listener.title);
    watchAlerts(terminal, (text) => listener.alert?.(text));

    const { parser } = terminal;
    parser.registerOscHandler(7501, (text) => {
      listener.programStatus(text);
      return true;
    });
    for (const [code, part] of [
      [10, 'foreground'],
      [11, 'background'],
    ] as const) {
      parser.registerOscHandler(code, (text) => {
        const rgb = listener
          .colours()
          [part].match(/\w\w/g)
          ?.map((byte) => byte + byte);
        if (text === '?') listener.reply(`\x1b]${code};rgb:${rgb?.join('/')}\x1b\\`);
        return true;
      });
    }
  }

  /** Characters received and not yet parsed. */
  get backlog(): number {
    return this.#queue.backlog;
  }

  get hasHistory(): boolean {
    return this.#terminal.buffer.normal.baseY > 0 || !this.#packed.isEmpty;
  }

  write(data: string): void {
    this.#unfinished = unfinishedEscape(this.#unfinished, data);
    this.#queue.write(data);
  }

  resize({ cols, rows }: TerminalSize): void {
    void this.#queue.after(() => {
      // A wider terminal would no longer show that it had been full.
      this.#packed.prune();
      this.#terminal.resize(cols, rows);
    });
  }

  /** The screen as it is after everything written so far. */
  read(): Promise<Screen> {
    return this.#queue.after(() => {
      const { cols, rows, buffer } = this.#terminal;
      const { baseY, cursorX, cursorY } = buffer.active;
      return {
        cols,
        rows: Array.from({ length: rows }, (_, y) => rowOf(buffer.active.getLine(baseY + y), cols)),
        takesPastes: this.#terminal.modes.bracketedPasteMode,
        cursor: { x: cursorX, y: cursorY, visible: !internalsOf(this.#terminal).coreService.isCursorHidden },
      };
    });
  }

  /** Covers everything written so far and nothing later, so later output can follow it unchanged. */
  snapshot(history = true): Promise<Snapshot> {
    const unfinished = this.#unfinished;
    return this.#queue.after(() => {
      const { cols, rows } = this.#terminal;
      return {
        cols,
        rows,
        data: (history ? this.#packed.data : '') + snapshotOf(this.#terminal, history) + unfinished,
      };
    });
  }

  dispose(): void {
    void this.#queue.after(() => {
      clearTimeout(this.#packing);
      this.#terminal.dispose();
    });
  }

  #packSoon(): void {
    if (this.#packing || !this.#packed.isDue) return;
    this.#packing = setTimeout(() => {
      this.#packing = undefined;
      if (this.#packed.pack()) this.#packSoon();
    }, PACK_EVERY).unref();
  }
}

function rowOf(line: IBufferLine | undefined, cols: number): ScreenRow {
  let text = '';
  let styles = '';
  let cell = line?.getCell(0);
  for (let x = 0; cell && x < cols; cell = line?.getCell(++x, cell)) {
    if (cell.getWidth() === 0) continue;
    const chars = cell.getChars() || ' ';
    text += chars;
    styles += (cell.isDim() ? 'd' : cell.isInverse() ? 'i' : ' ').repeat(chars.length);
  }
  text = text.trimEnd();
  return { text, styles: styles.slice(0, text.length) };
}
