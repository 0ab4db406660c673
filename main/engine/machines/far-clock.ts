import type { Signal } from '../../../app/agent/signals';
import { SECOND } from '../../../app/quantities';

/** Far events may be dated this much late before the skew is changed. */
const TOLERANCE = 50;
/** A file's time comes from a clock that moves in steps of up to this. */
const TICK = 10;
const KEPT = 200;

/** From this time on a machine's clock, it was ahead of ours by `skew`. */
export interface Skew {
  readonly from: number;
  readonly skew: number;
}

/**
 * Turns times on another machine's clock into ours, and back. The rules know a replayed signal by its time, so a time
 * must always turn into the same one: a new skew holds only from the moment that it was measured.
 */
export class FarClock {
  #skews: readonly Skew[];
  readonly #changed: (skews: readonly Skew[]) => void;

  constructor(skews: readonly Skew[] = [], changed: (skews: readonly Skew[]) => void = () => undefined) {
    this.#skews = skews;
    this.#changed = changed;
  }

  get skews(): readonly Skew[] {
    return this.#skews;
  }

  /** Its clock read `far` at some moment between `asked` and `answered` on ours. */
  measured(asked: number, far: number, answered: number): void {
    const least = far - answered;
    const most = far - asked + (far % SECOND === 0 ? SECOND : TICK);
    const fits = (skew: number): boolean => least - TOLERANCE <= skew && skew <= most;
    const last = this.#skews.at(-1);
    if (last && fits(last.skew)) return;
    // The least dates nothing before its cause.
    const next = { from: far, skew: fits(0) ? 0 : least };
    this.#skews = [...this.#skews.filter(({ from }) => from < far), next].slice(-KEPT);
    this.#changed(this.#skews);
  }

  here(far: number): number {
    // A clock that jumped ahead did so before that was measured, and must date nothing in the future meanwhile.
    const next = this.#skews.find(({ from }) => from > far);
    const latest = next ? next.from - next.skew : Number.POSITIVE_INFINITY;
    return Math.min(far - this.#skewAt(({ from }) => from <= far), latest);
  }

  there(near: number): number {
    return near + this.#skewAt(({ from, skew }) => from - skew <= near);
  }

  /** A limit's reset is the provider's own time, and stays. */
  signalHere(signal: Signal): Signal {
    const at = this.here(signal.at);
    return signal.type === 'cache'
      ? { ...signal, at, expiresAt: signal.expiresAt + at - signal.at }
      : { ...signal, at };
  }

  #skewAt(began: (skew: Skew) => boolean): number {
    return (this.#skews.findLast(began) ?? this.#skews[0])?.skew ?? 0;
  }
}
