import type { ReadStream, WriteStream } from 'node:tty';
import type { TerminalMessage } from '../../app/protocol/messages';
import { MAX_CELLS } from '../../app/protocol/terminal';
import type { TerminalSize } from '../machines/machine';
import { moveTo } from './draw';
import { openHeadless } from './headless';
import { Painter } from './painter';
import { DEFAULT_SIZE } from './pane';

/** How long a frame that its program has not finished is held back. */
const UNFINISHED_FRAME = 100;

/** The user's own terminal, borrowed to show a pane. `release` gives it back as it was. */
export class OuterTerminal {
  readonly #input: ReadStream;
  readonly #output: WriteStream;
  readonly #terminal = openHeadless(DEFAULT_SIZE);
  readonly #painter = new Painter(this.#terminal);
  readonly #usualModes = this.#painter.modes();
  #modes = this.#usualModes;
  #hasHistory = false;
  #released = false;
  #held: NodeJS.Timeout | undefined;

  constructor(input: ReadStream, output: WriteStream) {
    this.#input = input;
    this.#output = output;
    input.setRawMode(true);
    // What was on the screen goes into the history, rather than being painted over.
    output.write('\n'.repeat(this.size.rows));
    output.on('resize', () => {
      this.#painter.forgetScreen();
      this.#paint();
    });
  }

  /** A serial line reports no size. */
  get size(): TerminalSize {
    const within = (cells: number, usual: number): number => Math.min(Math.max(cells || usual, 2), MAX_CELLS);
    return { cols: within(this.#output.columns, 80), rows: within(this.#output.rows, 24) };
  }

  show(message: TerminalMessage, parsed: (chars: number) => void): void {
    const terminal = this.#terminal;
    const isScreen = message.type === 'screen';
    const data = message.type === 'resized' ? '' : message.data;
    if (message.type !== 'output')
      terminal.write(isScreen ? '\x18\x1bc' : '', () => terminal.resize(message.cols, message.rows));
    terminal.write(data, () => {
      // A later snapshot repeats the history of the first.
      if (isScreen && this.#hasHistory) this.#painter.skipHistory();
      this.#hasHistory = true;
      if (terminal.modes.synchronizedOutputMode) this.#held ??= setTimeout(() => this.#paint(), UNFINISHED_FRAME);
      else this.#paint();
      parsed(data.length);
    });
  }

  release(): void {
    if (this.#released) return;
    this.#paint();
    this.#released = true;
    this.#output.write(`${this.#usualModes}${moveTo(0, this.size.rows - 1)}\r\n`);
    this.#input.setRawMode(false);
  }

  #paint(): void {
    clearTimeout(this.#held);
    this.#held = undefined;
    if (this.#released) return;
    const [before, modes] = [this.#modes, this.#painter.modes()];
    this.#modes = modes;
    this.#output.write(this.#painter.paint(this.size) + (modes === before ? '' : modes));
  }
}
