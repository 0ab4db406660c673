import { randomUUID } from 'node:crypto';
import type { AgentEvent } from '../../../app/agent/events';
import type { Facts } from '../../../app/agent/facts';
import { describeCap, reachedCap } from '../../../app/budget/caps';
import { CARRIED_HEADING } from '../../../app/conversation/own-words';
import { cleanMessage } from '../../../app/queue/message-text';
import type { Brakes, Checkpoint, Question } from '../../agents/adapter';
import { parseJson } from '../../machines/json-lines';
import type { Machine } from '../../machines/machine';
import { join } from '../../machines/paths';
import { coalesced } from '../../one-at-a-time';

const CHECKPOINTS: readonly Checkpoint[] = ['prompt', 'step'];
const NO_ENGINE = 'This agent has a budget, and Bellows is not running to count its spend. Start Bellows to go on.';

export interface Gated {
  facts(): Facts;
  /** For a compaction that the CLI starts by itself. */
  instructions(): string;
  /** Counts everything that the CLI has recorded. */
  catchUp(): Promise<void>;
  dispatch(event: AgentEvent): void;
  now(): number;
  failed(error: unknown): void;
}

/**
 * Where the hooks of an agent with a cap or a waiting summary ask how to go on. While the folder has a file named for a
 * checkpoint, that hook leaves a question, `ID.prompt` or `ID.step`, and waits for `ID.answer`: nothing, to go on; `+`
 * and text to print, to go on; other text to print, to stop; or `hold`. The file itself is the answer for when no engine
 * gives one.
 */
export class Gate {
  readonly #machine: Machine;
  readonly #folder: string;
  readonly #brakes: Brakes;
  readonly #agent: Gated;
  readonly #seen = new Set<string>();
  readonly #held = new Set<string>();
  #unwatch: (() => void) | undefined;
  /** What each of the folder's own files holds. Null: there is no such file. */
  readonly #kept = new Map<string, string | null>();

  constructor(machine: Machine, folder: string, brakes: Brakes, agent: Gated) {
    this.#machine = machine;
    this.#folder = folder;
    this.#brakes = brakes;
    this.#agent = agent;
  }

  /** Starts to answer, once the agent's spend can be counted. */
  open(): void {
    const look = coalesced(() => this.#look().catch(this.#agent.failed));
    this.#unwatch = this.#machine.watch(this.#folder, look);
    void look();
  }

  /** Follows a change in the agent's caps, summary or instructions. */
  readonly update = coalesced(async () => {
    const { caps, summary } = this.#agent.facts();
    // A CLI that can only be held in a turn is held at a prompt too, whose text no engine would be there to keep.
    const holds = this.#stop('step', NO_ENGINE) === 'hold';
    const unanswered = (checkpoint: Checkpoint): string | null =>
      caps.length === 0 ? null : holds ? 'hold' : this.#stop(checkpoint, NO_ENGINE);
    await this.#keep('prompt', unanswered('prompt') ?? (summary ? '' : null));
    await this.#keep('step', unanswered('step'));
    await this.#keep('instructions', this.#agent.instructions() || null);
    if (reachedCap(caps)) return;
    for (const name of [...this.#held]) await this.#answer(name, '');
  });

  close(): void {
    this.#unwatch?.();
  }

  async #look(): Promise<void> {
    const names = await this.#machine.list(this.#folder);
    for (const name of this.#seen) if (!names.includes(name)) this.#seen.delete(name);
    for (const name of names) {
      const checkpoint = CHECKPOINTS.find((each) => name.endsWith(`.${each}`));
      if (!checkpoint || this.#seen.has(name)) continue;
      this.#seen.add(name);
      // Subagents ask at the same time, and none waits for another.
      this.#consider(name, checkpoint).catch(this.#agent.failed);
    }
  }

  async #consider(name: string, checkpoint: Checkpoint): Promise<void> {
    const payload = await this.#machine.readText(join(this.#folder, name));
    const earlier = await this.#machine.readText(join(this.#folder, answerTo(name)));
    // An earlier engine may have answered it, and kept a refused prompt's text.
    if (payload === null || (earlier !== null && earlier !== 'hold')) return;
    const question = await this.#brakes.read(this.#machine, checkpoint, parseJson(payload));
    await this.#agent.catchUp();
    const cap = reachedCap(this.#agent.facts().caps);
    if (!cap || question.kind === 'exempt') return this.#letPass(name, question);

    const at = this.#agent.now();
    const answer =
      question.kind === 'background' ? 'hold' : this.#stop(checkpoint, `Paused by Bellows. ${describeCap(cap)}`);
    await this.#answer(name, answer);
    if (question.kind === 'step') this.#agent.dispatch({ type: answer === 'hold' ? 'turn-held' : 'turn-cut', at });
    if (question.kind === 'prompt') {
      const { text, kept } = question;
      this.#agent.dispatch({ type: 'prompt-refused', id: randomUUID(), text: cleanMessage(text), kept, at });
    }
    // The cap may have been raised meanwhile.
    await this.update();
  }

  /** A prompt typed in the terminal takes a waiting summary with it. One that we typed holds it already. */
  async #letPass(name: string, question: Question): Promise<void> {
    const { summary } = this.#agent.facts();
    const { addContext } = this.#brakes;
    if (!summary || !addContext || question.kind !== 'prompt' || question.text.includes(CARRIED_HEADING))
      return this.#answer(name, '');
    this.#agent.dispatch({ type: 'summary-sent', at: this.#agent.now() });
    await this.#answer(name, `+${addContext(`${CARRIED_HEADING}\n${summary.text}`)}`);
  }

  async #keep(name: string, text: string | null): Promise<void> {
    if (this.#kept.get(name) === text) return;
    const path = join(this.#folder, name);
    await (text === null ? this.#machine.remove(path) : this.#machine.write(path, text));
    this.#kept.set(name, text);
  }

  #stop(checkpoint: Checkpoint, reason: string): string {
    return this.#brakes.stop(checkpoint, reason) ?? 'hold';
  }

  async #answer(name: string, answer: string): Promise<void> {
    await this.#machine.write(join(this.#folder, answerTo(name)), answer);
    if (answer === 'hold') this.#held.add(name);
    else this.#held.delete(name);
  }
}

function answerTo(question: string): string {
  return question.replace(/\w+$/, 'answer');
}
