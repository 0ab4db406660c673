import type { TerminalSize } from '../machines/machine';

/** Gives a pane the size of whichever of its clients last typed or focused. */
export class SharedSize<Client> {
  readonly #apply: (size: TerminalSize) => void;
  /** The one that decides comes first. */
  #clients: Client[] = [];
  readonly #sizes = new Map<Client, TerminalSize>();

  constructor(apply: (size: TerminalSize) => void) {
    this.#apply = apply;
  }

  ask(client: Client, size: TerminalSize): void {
    if (!this.#sizes.has(client)) this.#clients.push(client);
    this.#sizes.set(client, size);
    if (this.#clients[0] === client) this.#apply(size);
  }

  /** A client that never asked for a size, such as `bellows keys`, leaves it as it is. */
  prefer(client: Client): void {
    if (this.#sizes.has(client)) this.#reorder([client, ...this.#others(client)]);
  }

  leave(client: Client): void {
    this.#sizes.delete(client);
    this.#reorder(this.#others(client));
  }

  #others(client: Client): Client[] {
    return this.#clients.filter((other) => other !== client);
  }

  #reorder(clients: Client[]): void {
    const [first] = clients;
    const size = first !== undefined && first !== this.#clients[0] && this.#sizes.get(first);
    this.#clients = clients;
    if (size) this.#apply(size);
  }
}
