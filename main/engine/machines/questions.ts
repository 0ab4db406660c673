import { randomUUID } from 'node:crypto';
import type { MachineQuestion, SshQuestion } from '../../../app/protocol/machines';
import { Refusal } from '../../../app/refusal';

/** What ssh is waiting to be told. Any client may answer, and no answer is kept. */
export class Questions {
  readonly #open = new Map<MachineQuestion, (answer: string | null) => void>();
  readonly #changed: () => void;

  constructor(changed: () => void) {
    this.#changed = changed;
  }

  get all(): MachineQuestion[] {
    return [...this.#open.keys()];
  }

  ask(machine: string, asked: SshQuestion, withdrawn: AbortSignal): Promise<string | null> {
    const question = { ...asked, machine, id: randomUUID() };
    return new Promise((resolve) => {
      const settle = (answer: string | null): void => {
        resolve(answer);
        if (this.#open.delete(question)) this.#changed();
      };
      withdrawn.addEventListener('abort', () => settle(null));
      this.#open.set(question, settle);
      this.#changed();
    });
  }

  answer(id: string, answer: string | null): void {
    const [, settle] = [...this.#open].find(([question]) => question.id === id) ?? [];
    if (!settle) throw new Refusal('ssh is no longer waiting for that answer. Connect again.');
    settle(answer);
  }
}
