/** An agent prints all through a turn, and its counts need not follow faster than this. */
const ROUND_EVERY = 1000;
/** However many agents work, and however large their repositories, reading them takes a fifth of the time at most. */
const REST_PER_WORK = 4;

/** Runs a job for each item that asks, one at a time and with rests between. With none asking, it holds no timer. */
export class Rounds<Item> {
  readonly #job: (item: Item) => Promise<void>;
  readonly #waiting = new Set<Item>();
  #timer: NodeJS.Timeout | undefined;
  #closed = false;

  /** `job` must not reject. */
  constructor(job: (item: Item) => Promise<void>) {
    this.#job = job;
  }

  ask(item: Item): void {
    this.#waiting.add(item);
    if (!this.#timer) this.#after(ROUND_EVERY / 4);
  }

  close(): void {
    this.#closed = true;
    clearTimeout(this.#timer);
  }

  #after(delay: number): void {
    if (!this.#closed) this.#timer = setTimeout(() => this.#next(), delay);
  }

  async #next(): Promise<void> {
    const [item] = this.#waiting;
    if (item === undefined) {
      this.#timer = undefined;
      return;
    }
    const share = ROUND_EVERY / this.#waiting.size;
    this.#waiting.delete(item);
    const start = performance.now();
    await this.#job(item);
    this.#after(Math.max(share, (performance.now() - start) * REST_PER_WORK));
  }
}
