import type { TerminalMessage } from '../../app/protocol/messages';
import type { TerminalSize } from '../machines/machine';
import type { Snapshot } from './mirror';

/** Output that follows other output within this many milliseconds goes in one message. */
const BATCH = 4;
/** A view further behind than this gets no more output, and a snapshot once it has caught up. */
const MAX_UNPARSED = 512 * 1024;

/** One view's share of a pane's output. A slow view misses output; it never slows the program. */
export class ViewStream {
  readonly #agent: string;
  readonly #send: (message: TerminalMessage) => void;
  readonly #snapshot: () => Promise<Snapshot>;
  #mode: 'syncing' | 'live' | 'behind' | 'closed' = 'syncing';
  #pending = '';
  #unparsed = 0;
  /** What a snapshot adds to the allowance, until it is parsed. */
  #snapshotLength = 0;
  #syncs = 0;
  #batch: NodeJS.Timeout | undefined;

  constructor(agent: string, send: (message: TerminalMessage) => void, snapshot: () => Promise<Snapshot>) {
    this.#agent = agent;
    this.#send = send;
    this.#snapshot = snapshot;
    void this.#sync();
  }

  output(data: string): void {
    if (this.#mode === 'behind') return;
    this.#pending += data;
    if (!this.#batch) this.#flush();
  }

  /** The mirror must have been resized first. */
  resized({ cols, rows }: TerminalSize): void {
    this.#flush();
    if (this.#mode === 'live') this.#send({ type: 'resized', agent: this.#agent, cols, rows });
    else if (this.#mode === 'syncing') void this.#sync();
  }

  /** The mirror has been redrawn. A view that is behind gets its snapshot anyway. */
  resync(): void {
    if (this.#mode !== 'behind') void this.#sync();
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

  async #sync(): Promise<void> {
    const turn = ++this.#syncs;
    this.#mode = 'syncing';
    this.#pending = '';
    const snapshot = await this.#snapshot();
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
    this.#batch = setTimeout(() => this.#flush(), BATCH);
  }
}
