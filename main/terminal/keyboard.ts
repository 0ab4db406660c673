/** Long enough for a CLI to read our write apart from the user's next key, and too short to feel. */
const AFTER_TYPING = 100;

/** The one way into a pane for the user's keys and for text typed on their behalf, so that the two never mix. */
export class Keyboard {
  readonly #write: (data: string) => void;
  #held: string | null = null;
  #timer: NodeJS.Timeout | undefined;

  constructor(write: (data: string) => void) {
    this.#write = write;
  }

  press(data: string): void {
    if (this.#held === null) this.#write(data);
    else this.#held += data;
  }

  type(data: string): void {
    this.#write(data);
    this.hold();
    this.#timer = setTimeout(() => this.release(true), AFTER_TYPING);
  }

  hold(): void {
    clearTimeout(this.#timer);
    this.#held ??= '';
  }

  /** Keys that were meant for an input box are dropped if something else, such as a dialog, would take them. */
  release(deliver: boolean): void {
    const held = this.#held;
    this.#held = null;
    if (held && deliver) this.#write(held);
  }
}
