import type { TerminalMessage } from '../../app/protocol/messages';
import type { TerminalProcess, TerminalSize } from '../machines/machine';
import { inBackground, takeForeground } from './foreground';
import { Mirror, type MirrorListener } from './mirror';
import type { Screen } from './screen';
import { ViewStream } from './view-stream';

/** For a pane that has never been shown. */
export const DEFAULT_SIZE: TerminalSize = { cols: 120, rows: 40 };
/** The program is paused while the mirror is this far behind, and until it is nearly level. */
const PAUSE_ABOVE = 256 * 1024;
const RESUME_BELOW = 32 * 1024;
/** Long enough for a window to draw a screen, and too short for anyone to scroll up. */
const HISTORY_AFTER = 60;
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
      givesWay: () => inBackground(agent),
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
    if (this.#views.size > 0) void process.wantHistory?.(true);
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
    this.#process?.pause(inBackground(this.#agent));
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
    takeForeground(this.#agent);
    for (const view of this.#views) view.expectEcho();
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

  /** With `screenFirst` the view gets the screen alone, and the whole once it has had time to draw that. */
  watch(send: (message: TerminalMessage) => void, screenFirst = false): Pick<ViewStream, 'parsed' | 'close'> {
    const view = new ViewStream(this.#agent, send, (history) => this.#mirror.snapshot(history));
    this.#views.add(view);
    if (screenFirst) {
      view.resync(false);
      setTimeout(() => this.#complete(view), HISTORY_AFTER);
    } else {
      void this.#complete(view);
    }
    return {
      parsed: (chars) => view.parsed(chars),
      close: () => {
        view.close();
        this.#views.delete(view);
        if (this.#views.size === 0) void this.#process?.wantHistory?.(false);
      },
    };
  }

  dispose(): void {
    for (const view of this.#views) view.close();
    this.#views.clear();
    this.#mirror.dispose();
  }

  /** Gives a view the history, which its terminal may have kept to itself while nobody watched. */
  async #complete(view: ViewStream): Promise<void> {
    if (!this.#views.has(view)) return;
    await this.#process?.wantHistory?.(true);
    const lacking = view.given === 'screen' && (this.#mirror.hasHistory || this.#mirror.backlog > 0);
    if (view.given === 'nothing' || lacking) view.resync();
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
