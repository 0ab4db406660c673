import { posix } from 'node:path';
import { quote } from './shell-text';

/** What is watched on one machine. A single loop there looks at all of it, and names what has changed. */
export class Watches {
  readonly #listeners = new Map<string, Set<() => void>>();
  readonly #listChanged: () => void;
  readonly #due = new Set<string>();

  constructor(listChanged: () => void) {
    this.#listChanged = listChanged;
  }

  /** The shell line that lists every path to look at. */
  get script(): string {
    const paths = [...this.#listeners.keys()].map(quote).map((path) => `${path} ${path}/* ${path}/.[!.]*`);
    return paths.length === 0 ? '' : `printf '%s\\0' ${paths.join(' ')}`;
  }

  add(typed: string, changed: () => void): () => void {
    const path = posix.resolve('/', typed);
    const listeners = this.#listeners.get(path) ?? new Set();
    const listener = (): void => changed();
    this.#listeners.set(path, listeners.add(listener));
    if (listeners.size === 1) this.#listChanged();
    return () => {
      if (!listeners.delete(listener) || listeners.size > 0) return;
      this.#listeners.delete(path);
      this.#listChanged();
    };
  }

  /** One change comes as several lines: the old and the new, of the file and of its folder. */
  changed(path: string): void {
    if (this.#due.size === 0) setImmediate(() => this.#tell());
    this.#due.add(path).add(posix.dirname(path));
  }

  #tell(): void {
    const listeners = [...this.#due].flatMap((path) => [...(this.#listeners.get(path) ?? [])]);
    this.#due.clear();
    for (const listener of listeners) listener();
  }
}
