import { SerializeAddon } from '@xterm/addon-serialize';
import { Unicode11Addon } from '@xterm/addon-unicode11';
import xterm, { type IBufferLine, type Terminal } from '@xterm/headless';
import { SCROLLBACK_LINES } from '../../app/protocol/messages';
import type { TerminalSize } from '../machines/machine';
import { unfinishedEscape } from './escapes';
import type { Screen, ScreenRow } from './screen';

const CURSOR_VISIBLE = 25;
const SGR_MOUSE = 1006;

export interface MirrorListener {
  /** An answer to a terminal query, for the program that asked. */
  reply(data: string): void;
  programStatus(text: string): void;
  title(text: string): void;
  /** Some of the backlog has been parsed. */
  parsed(): void;
  colours(): { readonly foreground: string; readonly background: string };
}

export interface Snapshot extends TerminalSize {
  /** Written to a fresh terminal, this gives the same screen, scrollback and modes. */
  readonly data: string;
}

/** A terminal with no window, which sees everything that a pane's program writes and answers its queries. */
export class Mirror {
  readonly #terminal: Terminal;
  readonly #serializer = new SerializeAddon();
  readonly #listener: MirrorListener;
  /** The private modes that xterm.js keeps to itself. */
  readonly #modes = new Set([CURSOR_VISIBLE]);
  #backlog = 0;
  #unfinished = '';

  constructor(size: TerminalSize, listener: MirrorListener) {
    this.#listener = listener;
    const terminal = new xterm.Terminal({
      ...size,
      scrollback: SCROLLBACK_LINES,
      allowProposedApi: true,
      logLevel: 'off',
    });
    this.#terminal = terminal;
    terminal.loadAddon(this.#serializer);
    terminal.loadAddon(new Unicode11Addon());
    terminal.unicode.activeVersion = '11';
    terminal.onData(listener.reply);
    terminal.onTitleChange(listener.title);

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
    for (const [final, change] of [
      ['h', 'add'],
      ['l', 'delete'],
    ] as const) {
      parser.registerCsiHandler({ prefix: '?', final }, (modes) => {
        for (const mode of modes.flat()) this.#modes[change](mode);
        return false;
      });
    }
    parser.registerEscHandler({ final: 'c' }, () => {
      this.#modes.clear();
      this.#modes.add(CURSOR_VISIBLE);
      return false;
    });
  }

  /** Characters received and not yet parsed. */
  get backlog(): number {
    return this.#backlog;
  }

  write(data: string): void {
    this.#backlog += data.length;
    this.#unfinished = unfinishedEscape(this.#unfinished, data);
    this.#terminal.write(data, () => {
      this.#backlog -= data.length;
      this.#listener.parsed();
    });
  }

  resize({ cols, rows }: TerminalSize): void {
    void this.#inOrder(() => this.#terminal.resize(cols, rows));
  }

  /** The screen as it is after everything written so far. */
  read(): Promise<Screen> {
    return this.#inOrder(() => {
      const { cols, rows, buffer } = this.#terminal;
      const { baseY, cursorX, cursorY } = buffer.active;
      return {
        cols,
        rows: Array.from({ length: rows }, (_, y) => rowOf(buffer.active.getLine(baseY + y), cols)),
        cursor: { x: cursorX, y: cursorY, visible: this.#modes.has(CURSOR_VISIBLE) },
      };
    });
  }

  /** Covers everything written so far and nothing later, so later output can follow it unchanged. */
  snapshot(): Promise<Snapshot> {
    const unfinished = this.#unfinished;
    return this.#inOrder(() => {
      const { cols, rows } = this.#terminal;
      const modes = [CURSOR_VISIBLE, SGR_MOUSE].map((mode) => `\x1b[?${mode}${this.#modes.has(mode) ? 'h' : 'l'}`);
      return { cols, rows, data: this.#serializer.serialize() + modes.join('') + unfinished };
    });
  }

  dispose(): void {
    void this.#inOrder(() => this.#terminal.dispose());
  }

  #inOrder<T>(step: () => T): Promise<T> {
    if (this.#backlog === 0) return Promise.resolve(step());
    return new Promise((resolve) => this.#terminal.write('', () => resolve(step())));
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
