import { StringDecoder } from 'node:string_decoder';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Machine, TerminalListener, TerminalProcess, TerminalSize } from '../../machines/machine';
import type { ControlClient } from './control-client';
import { inputCommands, tmuxAnswers } from './input';
import { captureCommands, KILLED, MODES_OPTION, redrawOf, UNREPORTED_MODES } from './redraw';
import { repaints } from './repaints';

const MODE_CHANGE = /\x1b\[\?([\d;]+)([hl])/g;
/** A pane that has not been paused for this long is no longer flooding. */
const CALM_AFTER = 500;
/** How often, and how many milliseconds apart, tmux is asked for the exit code of a pane that has ended. */
const REAP = { tries: 20, apart: 25 };

export interface PaneAddress {
  readonly pane: string;
  readonly window: string;
  readonly pid: number;
}

export interface PaneOwner {
  readonly machine: Machine;
  readonly version: number;
  client(): ControlClient;
  forget(pane: TmuxPane): void;
}

/** One program in one window of our tmux server. */
export class TmuxPane implements TerminalProcess {
  readonly address: PaneAddress;
  readonly #owner: PaneOwner;
  readonly #listener: TerminalListener;
  readonly #ended: Promise<void>;
  #end: (() => void) | null = null;
  #decoder = new StringDecoder();
  /** False while output is being skipped, until a redraw makes up for it. */
  #live: boolean;
  #modes: readonly string[] = [];
  #historyWanted = false;
  /** The last redraw left the history with tmux. */
  #historyOwed = false;
  #calm: NodeJS.Timeout | undefined;
  #size: TerminalSize | undefined;
  readonly #wrote = repaints({
    isFullScreen: async () =>
      String(await this.#owner.client().run(`display-message -p -t ${this.address.pane} "#{alternate_on}"`)) === '1',
    narrow: (by) => this.#end && this.#size && this.resize(this.#size, by),
  });

  constructor(owner: PaneOwner, address: PaneAddress, listener: TerminalListener, live: boolean) {
    this.address = address;
    this.#owner = owner;
    this.#listener = listener;
    this.#live = live;
    this.#ended = new Promise((resolve) => {
      this.#end = resolve;
    });
  }

  get pid(): number {
    return this.address.pid;
  }

  output(bytes: Buffer): void {
    if (!this.#live) return;
    const text = this.#decoder.write(bytes);
    this.#listener.data(text);
    this.#noteModes(text);
    this.#wrote(bytes.length, this.#historyWanted);
  }

  /**
   * Replaces what the listener has with what tmux has, and reports an exit. tmux drops the output that it still holds
   * for a pane when its program ends, so that is how every pane ends.
   */
  redraw(screenOnly = false, tries = 0): Promise<void> {
    const { pane, window } = this.address;
    const client = this.#owner.client();
    const history = this.#historyWanted && !screenOnly;
    const resume = `refresh-client -A "${pane}:on" -A "${pane}:continue"`;
    return new Promise((resolve) => {
      client.send([resume, ...captureCommands(pane, history)], (result) => {
        if (result instanceof Error || !this.#end) return resolve();
        const { data, modes, dead, exitCode } = redrawOf(result.slice(1));
        // Its window is about to go, and the history with it.
        this.#historyWanted ||= dead;
        if (dead && exitCode === null && tries < REAP.tries) return resolve(this.#reap(tries));
        if (this.#historyWanted && !history && (dead || !screenOnly)) return resolve(this.redraw(false, tries));
        this.#historyOwed = !history;
        this.#decoder = new StringDecoder();
        this.#live = true;
        this.#modes = modes;
        this.#listener.redraw(data);
        resolve();
        if (!dead) return;
        client.tell(`kill-window -t ${window}`);
        this.#exit(exitCode ?? KILLED);
      });
    });
  }

  /** Its window or its server has gone. What is left of it is ended, so that a resume does not meet it. */
  async lose(): Promise<void> {
    // On a machine that is cut off, nothing is known of it.
    await this.#owner.machine.endProcessTree(this.pid).then(
      () => this.#exit(null),
      () => undefined,
    );
  }

  write(data: string): void {
    if (data !== '') this.#owner.client().tell(...inputCommands(this.address.pane, data));
  }

  answer(data: string): void {
    if (!tmuxAnswers(this.#owner.version, data)) this.write(data);
  }

  resize(size: TerminalSize, less = 0): void {
    this.#size = size;
    this.#owner.client().tell(`resize-window -t ${this.address.window} -x ${size.cols - less} -y ${size.rows}`);
  }

  /** Unless stalled, the program goes on into tmux's own screen and history. Other panes' output is not held up. */
  pause(stall: boolean): void {
    this.#live = false;
    // Only `pause` drops the output that tmux has queued for us, and only `off` stops it reading.
    const states = stall ? ['pause', 'continue', 'off'] : ['pause'];
    this.#owner
      .client()
      .tell(`refresh-client ${states.map((state) => `-A "${this.address.pane}:${state}"`).join(' ')}`);
  }

  /** A flood that goes on replaces the history faster than it could be copied, so that waits until it is over. */
  resume(): Promise<void> {
    const flooding = this.#calm !== undefined;
    clearTimeout(this.#calm);
    this.#calm = setTimeout(() => {
      this.#calm = undefined;
      if (this.#live && this.#end) void this.wantHistory(this.#historyWanted);
    }, CALM_AFTER);
    return this.redraw(flooding);
  }

  async wantHistory(wanted: boolean): Promise<void> {
    this.#historyWanted = wanted;
    if (wanted && this.#historyOwed) await this.redraw();
  }

  async kill(): Promise<void> {
    if (this.#end) await this.#owner.machine.endProcessTree(this.pid);
    if (this.#end) await this.redraw();
    if (this.#end) await this.#reap(0);
    await this.#ended;
  }

  leave(): void {
    clearTimeout(this.#calm);
    this.#size = undefined;
    this.#owner.forget(this);
  }

  /**
   * tmux misses the signal of a child that ends while it updates the login records, and looks again when another ends.
   * It may miss that one too, so it must not wait for it: every later command, for any pane, would wait behind it.
   */
  async #reap(tries: number): Promise<void> {
    this.#owner.client().tell('run-shell -b true');
    await sleep(REAP.apart);
    if (this.#end) await this.redraw(false, tries + 1);
  }

  #exit(code: number | null): void {
    if (!this.#end) return;
    this.#end();
    this.#end = null;
    this.#owner.forget(this);
    this.#listener.exit(code);
  }

  #noteModes(text: string): void {
    const modes = new Set(this.#modes);
    for (const [, list = '', final] of text.matchAll(MODE_CHANGE)) {
      for (const mode of list.split(';'))
        if (UNREPORTED_MODES.includes(mode)) modes[final === 'h' ? 'add' : 'delete'](mode);
    }
    const now = [...modes].sort();
    if (now.join() === this.#modes.join()) return;
    this.#modes = now;
    this.#owner.client().tell(`set-option -p -t ${this.address.pane} ${MODES_OPTION} "${now.join()}"`);
  }
}
