import { replyOfLastTurn } from '../../../app/agent/finished';
import { findingsMessage } from '../../../app/git/messages';
import { MAX_MESSAGE_CHARS } from '../../../app/protocol/params';
import { messageOf, Refusal } from '../../../app/refusal';
import type { Agent } from '../agent/agent';
import { type Context, on } from '../context';
import { messageFor, queueMessage } from '../handlers/messages';

/** A file that has not changed for this long is taken to be whole. */
const WRITTEN_AFTER = 1000;

/** Queues each review's findings for the author: the reviewer's reply, or the file that it was asked to write. */
export class Findings {
  readonly #context: Context;
  readonly #agentWithId: (id: string) => Agent;
  readonly #awaited = new Map<Agent, { readonly file: string; stop(): void }>();

  constructor(context: Context, agentWithId: (id: string) => Agent) {
    this.#context = context;
    this.#agentWithId = agentWithId;
  }

  agentChanged(reviewer: Agent): void {
    const { review, turn } = reviewer.facts;
    if (review?.phase === 'answered' && !turn) void this.#pass(reviewer, replyOfLastTurn(reviewer.facts));
    const file = review?.file ?? undefined;
    const awaited = this.#awaited.get(reviewer);
    if (awaited?.file === file) return;
    awaited?.stop();
    this.#awaited.delete(reviewer);
    if (file) this.#awaited.set(reviewer, { file, stop: this.#await(reviewer, file) });
  }

  close(): void {
    for (const { stop } of this.#awaited.values()) stop();
  }

  #await(reviewer: Agent, file: string): () => void {
    const { machine, report } = on(this.#context, reviewer.record.machine);
    let timer: NodeJS.Timeout | undefined;
    const take = async (): Promise<void> => {
      const text = (await machine.read(file, 0, MAX_MESSAGE_CHARS))?.toString().trim();
      if (text && (await this.#pass(reviewer, text))) await machine.remove(file);
    };
    const written = (): void => {
      clearTimeout(timer);
      timer = setTimeout(() => take().catch((error) => report(messageOf(error))), WRITTEN_AFTER);
    };
    const unwatch = machine.watch(file, written);
    written();
    return () => {
      unwatch();
      clearTimeout(timer);
    };
  }

  async #pass(reviewer: Agent, findings: string | null): Promise<boolean> {
    const { kinds, report } = this.#context;
    const { review } = reviewer.facts;
    const { name } = reviewer.record;
    if (!review) return false;
    reviewer.tell({ type: 'review-closed' });
    try {
      // Stored first, so that a crash cannot send them twice. They stay with the reviewer meanwhile.
      await reviewer.save();
      if (findings === null) throw new Refusal('It gave no reply.');
      const author = this.#agentWithId(review.author);
      await queueMessage(author, messageFor(kinds.of(author.record.kind), findingsMessage(name, findings)));
      return true;
    } catch (error) {
      report(`The review by ${name} was not passed on. ${messageOf(error)}`);
      return false;
    }
  }
}
