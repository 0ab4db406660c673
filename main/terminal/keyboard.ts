/** Long enough for a CLI to read our write apart from the user's next key, and too short to feel. */
const HOLD = 100;

/** The one way into a pane for the user's keys and for text typed on their behalf, so that the two never mix. */
export class Keyboard {
  readonly #write: (data: string) => void;
  #held: string | null = null;

  constructor(write: (data: string) => void) {
    this.#write = write;
  }

  press(data: string): void {
    if (this.#held === null) this.#write(data);
    else this.#held += data;
  }

  type(data: string): void {
    this.#write(data);
    this.#held ??= '';
    setTimeout(() => {
      const held = this.#held;
      this.#held = null;
      if (held) this.#write(held);
    }, HOLD);
  }
}
