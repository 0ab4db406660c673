import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import type { Task } from '../../../app/orchestration/tasks';
import { type Relay, type TaskView, taskPhases } from '../../../app/protocol/orchestration';
import { cleanMessage } from '../../../app/queue/message-text';
import type { Agent } from '../agent/agent';
import type { Context } from '../context';
import { storeMessage } from '../handlers/messages';
import { Document } from '../storage/document';

const relay = z.object({
  from: z.string(),
  to: z.string(),
  back: z.boolean(),
  rounds: z.int(),
  note: z.string(),
  passed: z.int(),
  since: z.number(),
}) satisfies z.ZodType<Relay>;

const task = z.object({
  number: z.int(),
  id: z.uuid(),
  project: z.string(),
  cwd: z.string(),
  base: z.string(),
  machine: z.string().nullable(),
  spreads: z.boolean(),
  kind: z.string(),
  account: z.string(),
  budget: z.string(),
  title: z.string(),
  prompt: z.string(),
  race: z.int().nullable(),
  phase: z.enum(taskPhases),
  detail: z.string().nullable(),
  nudgedFor: z.number(),
}) satisfies z.ZodType<Task>;

const schema = z.object({
  lastNumber: z.int().default(0),
  tasks: z.array(task).default([]),
  relays: z.array(relay).default([]),
  outbox: z.array(z.object({ id: z.string(), agent: z.string(), text: z.string() })).default([]),
});
type Stored = z.infer<typeof schema>;

export interface Letter {
  readonly agent: string;
  readonly text: string;
}

/**
 * `orchestration.json`: the tasks and relays. A message that one of them sends is stored with the change that caused it,
 * and moved to its agent's queue afterwards, so that no crash loses it or sends it twice.
 */
export class Board {
  readonly #document: Document<Stored>;
  readonly #changed: () => void;

  constructor({ host, report }: Context, changed: () => void) {
    this.#document = new Document(host, 'orchestration', schema, report);
    this.#changed = changed;
  }

  get value(): Stored {
    return this.#document.value;
  }

  get view(): { tasks: TaskView[]; relays: Relay[] } {
    const { tasks, relays } = this.value;
    return { tasks: tasks.map(({ cwd, base, spreads, account, budget, prompt, nudgedFor, ...view }) => view), relays };
  }

  update(change: (value: Stored) => Partial<Stored>, letter?: Letter): void {
    const letters = letter ? [{ id: randomUUID(), agent: letter.agent, text: cleanMessage(letter.text) }] : [];
    this.#document.update((value) => ({ ...change(value), outbox: [...value.outbox, ...letters] }));
    this.#changed();
  }

  changeTask(id: string, change: Partial<Task>, letter?: Letter): void {
    this.update(
      ({ tasks }) => ({ tasks: tasks.map((each) => (each.id === id ? { ...each, ...change } : each)) }),
      letter,
    );
  }

  /** An agent types a message only after storing it, so one that a crash left here and there is still in its queue. */
  async post(find: (id: string) => Agent | undefined): Promise<void> {
    const posted = this.value.outbox.map(async ({ id, agent: addressee, text }) => {
      const agent = find(addressee);
      // Every task and relay waits for the outbox, so a full queue must not refuse it.
      if (agent && !agent.facts.queue.some((message) => message.id === id)) await storeMessage(agent, text, id);
      this.#document.update(({ outbox }) => ({ outbox: outbox.filter((letter) => letter.id !== id) }));
    });
    await Promise.all(posted);
  }
}
