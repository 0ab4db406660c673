import type { TerminalMessage } from '../../app/protocol/messages';
import type { TerminalSize } from '../machines/machine';
import { inBackground } from './foreground';
import type { Snapshot } from './mirror';

/** Output that follows other output within this many milliseconds goes in one message. */
const BATCH = 4;
/** The same while another pane is typed in. Drawing is what delays an echo most, and four frames a second still show life. */
const BACKGROUND_BATCH = 250;
/** A view further behind than this gets no more output, and a snapshot once it has caught up. */
const MAX_UNPARSED = 512 * 1024;

/** One view's share of a pane's output. A slow view misses output; it never slows the program. */
export class ViewStream {
  readonly #agent: string;
  readonly #send: (message: TerminalMessage) => void;
  readonly #snapshot: (history: boolean) => Promise<Snapshot>;
  #mode: 'syncing' | 'live' | 'behind' | 'closed' = 'syncing';
  #pending = '';
  #unparsed = 0;
  /** What a snapshot adds to the allowance, until it is parsed. */
  #snapshotLength = 0;
  #syncs = 0;
  /** What the last snapshot asked for. */
  #given: 'nothing' | 'screen' | 'all' = 'nothing';
  #echoDue = false;
  #batch: NodeJS.Timeout | undefined;

  constructor(
    agent: string,
    send: (message: TerminalMessage) => void,
    snapshot: (history: boolean) => Promise<Snapshot>,
  ) {
    this.#agent = agent;
    this.#send = send;
    this.#snapshot = snapshot;
  }

  get given(): 'nothing' | 'screen' | 'all' {
    return this.#given;
  }

  /** The next output is sent at once. */
  expectEcho(): void {
    this.#echoDue = true;
  }

  output(data: string): void {
    if (this.#mode === 'behind') return;
    this.#pending += data;
    if (!this.#batch || this.#echoDue) this.#flush();
    this.#echoDue = false;
  }

  /** The mirror must have been resized first. */
  resized({ cols, rows }: TerminalSize): void {
    this.#flush();
    if (this.#mode === 'live') this.#send({ type: 'resized', agent: this.#agent, cols, rows });
    else if (this.#mode === 'syncing' && this.#given !== 'nothing') void this.#sync(this.#given === 'all');
  }

  /** Sends a snapshot. A view that is behind gets its snapshot anyway. */
  resync(history = true): void {
    if (this.#mode !== 'behind' && this.#mode !== 'closed') void this.#sync(history);
  }

  parsed(chars: number): void {
    this.#unparsed = Math.max(0, this.#unparsed - chars);
    this.#snapshotLength = Math.max(0, this.#snapshotLength - chars);
    if (this.#mode === 'behind' && this.#unparsed < MAX_UNPARSED / 8) void this.#sync();
  }

  close(): void {
    this.#mode = 'closed';
    clearTimeout(this.#batch);
  }

  async #sync(history = true): Promise<void> {
    this.#given = history ? 'all' : 'screen';
    const turn = ++this.#syncs;
    this.#mode = 'syncing';
    this.#pending = '';
    const snapshot = await this.#snapshot(history);
    if (turn !== this.#syncs || this.#mode !== 'syncing') return;
    this.#mode = 'live';
    this.#unparsed += snapshot.data.length;
    this.#snapshotLength = snapshot.data.length;
    this.#send({ type: 'screen', agent: this.#agent, ...snapshot });
    this.#flush();
  }

  #flush(): void {
    clearTimeout(this.#batch);
    this.#batch = undefined;
    if (this.#mode !== 'live' || this.#pending === '') return;
    const data = this.#pending;
    this.#pending = '';
    if (this.#unparsed - this.#snapshotLength > MAX_UNPARSED) {
      this.#mode = 'behind';
      return;
    }
    this.#unparsed += data.length;
    this.#send({ type: 'output', agent: this.#agent, data });
    this.#batch = setTimeout(() => this.#flush(), inBackground(this.#agent) ? BACKGROUND_BATCH : BATCH);
  }
}
