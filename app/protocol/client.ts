import { Refusal } from '../refusal';
import type { Method, Params, Result } from './calls';
import type { ClientMessage, EngineMessage, Push } from './messages';

/** The client's half of the protocol, over any transport. */
export class Client {
  readonly #send: (message: ClientMessage) => void;
  readonly #pending = new Map<number, { resolve(value: unknown): void; reject(error: Error): void }>();
  readonly #listeners = new Set<(push: Push) => void>();
  #lastId = 0;
  #closed: Refusal | undefined;

  constructor(send: (message: ClientMessage) => void) {
    this.#send = send;
  }

  /** Rejects with a Refusal whose message is fit to show. */
  call<M extends Method>(method: M, params: Params<M>): Promise<Result<M>> {
    if (this.#closed) return Promise.reject(this.#closed);
    const id = ++this.#lastId;
    return new Promise((resolve, reject) => {
      this.#pending.set(id, { resolve, reject });
      this.#send({ id, method, params });
    });
  }

  /** A call that wants no answer, for keys and acknowledgements. */
  tell<M extends Method>(method: M, params: Params<M>): void {
    if (!this.#closed) this.#send({ method, params });
  }

  onPush(listener: (push: Push) => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  /** The transport hands over each message from the engine. */
  receive(message: EngineMessage): void {
    if (message.type !== 'result' && message.type !== 'error') {
      for (const listener of this.#listeners) listener(message);
      return;
    }
    const call = this.#pending.get(message.id);
    this.#pending.delete(message.id);
    if (message.type === 'result') call?.resolve(message.value);
    else call?.reject(new Refusal(message.message));
  }

  /** The transport has ended: fails every call, waiting or future. */
  close(reason: string): void {
    this.#closed = new Refusal(reason);
    for (const call of this.#pending.values()) call.reject(this.#closed);
    this.#pending.clear();
  }
}
