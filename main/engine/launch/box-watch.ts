import type { AgentEvent } from '../../../app/agent/events';
import type { Facts } from '../../../app/agent/facts';
import { SECOND } from '../../../app/quantities';
import type { Observer, Typing } from '../../agents/adapter';
import type { Pane } from '../../terminal/pane';
import { screenText } from '../../terminal/screen';
import type { Clock } from '../host';
import type { FarClock } from '../machines/far-clock';

/** A CLI that has shown something for this long, and no input box, is asking a question. */
const STALLED_AFTER = 5 * SECOND;
/** How often a changing screen is read. */
const READ_EVERY = 50;

interface Watched {
  readonly pane: Pane;
  readonly clock: Clock;
  readonly far: FarClock;
  facts(): Facts;
  observer(): Observer | null;
  dispatch(event: AgentEvent): void;
}

/** Reads one launch's screen for what its input box holds. */
export class BoxWatch {
  readonly #typing: Typing | undefined;
  readonly #agent: Watched;
  #timer: NodeJS.Timeout | undefined;
  #cancelStall: (() => void) | undefined;
  #closed = false;

  constructor(typing: Typing | undefined, agent: Watched) {
    this.#typing = typing;
    this.#agent = agent;
  }

  get #wanted(): boolean {
    return this.#typing !== undefined || this.#agent.observer()?.screen !== undefined;
  }

  /** A working CLI redraws all the time, and nothing is typed into it anyway. */
  readSoon(): void {
    const needless = this.#agent.facts().activity.value === 'working' && !this.#agent.observer()?.screen;
    if (this.#timer || !this.#wanted || needless) return;
    this.#timer = setTimeout(() => {
      this.#timer = undefined;
      void this.read();
    }, READ_EVERY);
  }

  async read(): Promise<void> {
    const { pane, clock, facts, dispatch } = this.#agent;
    if (!this.#wanted || this.#closed) return;
    const screen = await pane.read();
    if (this.#closed) return;
    this.#agent.observer()?.screen?.(screen, this.#agent.far.there(clock.now()));
    if (!this.#typing) return;
    dispatch({ type: 'box', box: this.#typing.readInputBox(screen), at: clock.now() });
    if (facts().process.phase === 'starting' && screenText(screen) !== '') {
      this.#cancelStall ??= clock.at(clock.now() + STALLED_AFTER, () => dispatch({ type: 'stalled', at: clock.now() }));
    }
  }

  close(): void {
    this.#closed = true;
    clearTimeout(this.#timer);
    this.#cancelStall?.();
  }
}
