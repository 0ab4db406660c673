import type { TerminalMessage } from '../../app/protocol/messages';
import type { TerminalProcess, TerminalSize } from '../machines/machine';
import { Mirror, type MirrorListener } from './mirror';
import type { Screen } from './screen';
import { ViewStream } from './view-stream';

/** For a pane that has never been shown. */
export const DEFAULT_SIZE: TerminalSize = { cols: 120, rows: 40 };
/** The program is paused while the mirror is this far behind, and until it is nearly level. */
const PAUSE_ABOVE = 256 * 1024;
const RESUME_BELOW = 32 * 1024;
/** Cancels any open escape sequence, then resets the terminal. */
const RESET = '\x18\x1bc';
/** Turns off what a program that died may have left on: mouse and focus reports, and synchronised output. */
const RELEASE = '\x18\x1b[?1000;1002;1003;1004;2026l';

/** An agent's terminal: its mirror and views, which outlast each process that runs in it. */
export class Pane {
  readonly #agent: string;
  readonly #mirror: Mirror;
  readonly #views = new Set<ViewStream>();
  #size: TerminalSize;
  #process: TerminalProcess | null = null;
  #paused = false;
  /** Resumes that have not yet made up for what was missed. */
  #resuming = 0;
  /** What a redraw adds to the backlog allowed, until it is parsed. */
  #allowance = 0;

  constructor(agent: string, size: TerminalSize, listener: Omit<MirrorListener, 'reply'>) {
    this.#agent = agent;
    this.#size = size;
    this.#mirror = new Mirror(size, {
      ...listener,
      reply: (data) => this.answer(data),
      parsed: () => {
        if (this.#mirror.backlog < RESUME_BELOW) void this.#resume();
        listener.parsed();
      },
    });
  }

  get size(): TerminalSize {
    return this.#size;
  }

  /** Whether the mirror has parsed all that the program has written. */
  get level(): boolean {
    return this.#mirror.backlog === 0 && !this.#paused && this.#resuming === 0;
  }

  clear(): void {
    this.output(RESET);
  }

  attach(process: TerminalProcess): void {
    this.#process = process;
    this.#paused = false;
    process.resize(this.#size);
  }

  detach(): void {
    this.#process = null;
    this.output(RELEASE);
  }

  output(data: string): void {
    for (const view of this.#views) view.output(data);
    this.#mirror.write(data);
    if (this.#paused || this.#mirror.backlog <= PAUSE_ABOVE + this.#allowance) return;
    this.#paused = true;
    this.#process?.pause();
  }

  redraw(data: string): void {
    this.#allowance += data.length;
    this.#mirror.write(data);
    for (const view of this.#views) view.resync();
  }

  answer(data: string): void {
    this.#process?.answer(data);
  }

  write(data: string): void {
    this.#process?.write(data);
  }

  resize(size: TerminalSize): void {
    if (size.cols === this.#size.cols && size.rows === this.#size.rows) return;
    this.#size = size;
    this.#mirror.resize(size);
    for (const view of this.#views) view.resized(size);
    this.#process?.resize(size);
  }

  read(): Promise<Screen> {
    return this.#mirror.read();
  }

  watch(send: (message: TerminalMessage) => void): Pick<ViewStream, 'parsed' | 'close'> {
    const view = new ViewStream(this.#agent, send, () => this.#mirror.snapshot());
    this.#views.add(view);
    return {
      parsed: (chars) => view.parsed(chars),
      close: () => {
        view.close();
        this.#views.delete(view);
      },
    };
  }

  dispose(): void {
    for (const view of this.#views) view.close();
    this.#views.clear();
    this.#mirror.dispose();
  }

  async #resume(): Promise<void> {
    this.#allowance = 0;
    if (!this.#paused) return;
    this.#paused = false;
    this.#resuming++;
    await this.#process?.resume();
    this.#resuming--;
  }
}
