/** Characters parsed in one turn of the event loop: about a third of a millisecond, which is all that a key waits. */
const SLICE = 8 * 1024;
/** The pause between slices for a flood that is giving way. */
const REST = 40;

export interface Parser {
  parse(text: string): void;
  /** After each slice. */
  parsed(): void;
  givesWay(): boolean;
}

/**
 * Output waiting to be parsed, with the steps that must follow it. xterm's own queue holds the thread for 12 ms at a
 * time, and sets a timer for each write.
 */
export class ParseQueue {
  readonly #parser: Parser;
  readonly #waiting: (string | (() => void))[] = [];
  #backlog = 0;
  #scheduled = false;

  constructor(parser: Parser) {
    this.#parser = parser;
  }

  get backlog(): number {
    return this.#backlog;
  }

  write(text: string): void {
    this.#waiting.push(text);
    this.#backlog += text.length;
    if (!this.#scheduled) setImmediate(() => this.#turn());
    this.#scheduled = true;
  }

  /** Runs `step` once everything written so far is parsed, and before anything later is. */
  after<T>(step: () => T): Promise<T> {
    if (this.#waiting.length === 0) return Promise.resolve(step());
    return new Promise((resolve) => this.#waiting.push(() => resolve(step())));
  }

  #turn(): void {
    const waiting = this.#waiting;
    let room = SLICE;
    for (let next = waiting[0]; next !== undefined && (room > 0 || typeof next !== 'string'); next = waiting[0]) {
      if (typeof next !== 'string') {
        waiting.shift();
        next();
        continue;
      }
      const slice = next.slice(0, room);
      this.#parser.parse(slice);
      if (slice.length < next.length) waiting[0] = next.slice(room);
      else waiting.shift();
      room -= slice.length;
      this.#backlog -= slice.length;
    }
    this.#scheduled = waiting.length > 0;
    if (this.#scheduled && this.#parser.givesWay()) setTimeout(() => this.#turn(), REST);
    else if (this.#scheduled) setImmediate(() => this.#turn());
    this.#parser.parsed();
  }
}
