import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import type { Checkout } from '../../git/git';
import { type Layout, objectsIn, readLayout } from '../../git/layout';
import { type Survey, survey, writeSnapshot } from '../../git/snapshot';
import type { Environment } from '../../machines/machine';
import { join } from '../../machines/paths';
import type { Context } from '../context';
import { FORMAT_VERSION, readStored } from '../storage/stored-file';

const RECORD = 'kept.json';

const snapshotSchema = z.object({
  /** The name of the folder that holds its objects. */
  id: z.uuid(),
  tree: z.string(),
  fingerprint: z.string(),
  touchedAt: z.number(),
  large: z.record(z.string(), z.number()),
});
export type Snapshot = z.infer<typeof snapshotSchema>;

const schema = z.object({
  latest: snapshotSchema.nullable(),
  turn: z.object({ start: snapshotSchema, end: snapshotSchema.nullable() }).nullable(),
});
type Kept = z.infer<typeof schema>;

/** One agent's snapshots of its checkout: the latest, and those at each end of its last turn. Calls must not overlap. */
export class Snapshots {
  readonly #context: Context;
  readonly #agent: string;
  /** On this computer. */
  readonly #record: string;
  #kept: Kept;
  #held: Snapshot | null = null;
  #layout: { readonly root: string; readonly value: Layout } | undefined;

  constructor(context: Context, agent: string) {
    this.#context = context;
    this.#agent = agent;
    this.#record = join(context.host.home, 'agents', agent, 'snapshots', RECORD);
    this.#kept = readStored(this.#record, schema, context.report) ?? { latest: null, turn: null };
  }

  get isEmpty(): boolean {
    return this.#kept.latest === null;
  }

  get turn(): Kept['turn'] {
    return this.#kept.turn;
  }

  async take(checkout: Checkout): Promise<{ snapshot: Snapshot; state: Survey }> {
    const taken = await this.#take(checkout);
    if (taken.snapshot !== this.#kept.latest) await this.#keep({ latest: taken.snapshot });
    return taken;
  }

  /**
   * No CLI waits for this, so the agent may have written since `promptAt`. The turn then starts from an older snapshot,
   * which may show too much and hides nothing. It has no `promptAt` if its start was missed, as when no engine ran.
   */
  async beginTurn(checkout: Checkout, promptAt: number | null): Promise<void> {
    const { latest, turn } = this.#kept;
    const { snapshot } = await this.#take(checkout).catch(async (error) => {
      // The turn before must not pass for the last.
      await this.#keep({ turn: null });
      throw error;
    });
    const older = [latest, turn?.end].flatMap((each) => each ?? []);
    const inTime =
      promptAt === null
        ? undefined
        : [snapshot, ...older].find(({ touchedAt }) => this.#context.site.clock.here(touchedAt) <= promptAt);
    await this.#keep({ latest: snapshot, turn: { start: inTime ?? older.at(-1) ?? snapshot, end: null } });
  }

  async endTurn(checkout: Checkout): Promise<void> {
    const { turn } = this.#kept;
    if (!turn || turn.end) return;
    const { snapshot } = await this.#take(checkout);
    await this.#keep({ latest: snapshot, turn: { ...turn, end: snapshot } });
  }

  /** Lets git read every snapshot, beside the repository's own objects. */
  async objects(checkout: Checkout): Promise<Environment> {
    const { objects } = await this.#layoutOf(checkout);
    return objectsIn(checkout, objects, ...this.#ids.map((id) => join(this.#folder, id)));
  }

  /** Keeps the latest past the next, until this is called again. */
  hold(): void {
    this.#held = this.#kept.latest;
  }

  async clear(): Promise<void> {
    this.#kept = { latest: null, turn: null };
    await this.#context.sites.here.machine.remove(this.#record);
    await this.#context.machine.remove(this.#folder);
  }

  /** Beside the checkout, where git can read it. */
  get #folder(): string {
    return join(this.#context.site.folder, 'agents', this.#agent, 'snapshots');
  }

  get #ids(): string[] {
    const { latest, turn } = this.#kept;
    return [...new Set([latest, turn?.start, turn?.end, this.#held].flatMap((snapshot) => snapshot?.id ?? []))];
  }

  async #take(checkout: Checkout): Promise<{ snapshot: Snapshot; state: Survey }> {
    const layout = await this.#layoutOf(checkout);
    const state = await survey(checkout, layout);
    const { fingerprint, touchedAt, large } = state;
    const { latest } = this.#kept;
    if (latest?.fingerprint === fingerprint) return { snapshot: latest, state };
    const id = randomUUID();
    const tree = await writeSnapshot(checkout, layout, state, join(this.#folder, id)).catch(async (error) => {
      await this.#prune();
      throw error;
    });
    return { snapshot: { id, tree, fingerprint, touchedAt, large }, state };
  }

  async #keep(change: Partial<Kept>): Promise<void> {
    this.#kept = { ...this.#kept, ...change };
    const text = JSON.stringify({ version: FORMAT_VERSION, ...this.#kept });
    await this.#context.sites.here.machine.write(this.#record, text);
    await this.#prune();
  }

  async #prune(): Promise<void> {
    const { machine } = this.#context;
    const needed = [RECORD, ...this.#ids];
    for (const name of await machine.list(this.#folder)) {
      if (!needed.includes(name)) await machine.remove(join(this.#folder, name));
    }
  }

  async #layoutOf(checkout: Checkout): Promise<Layout> {
    if (this.#layout?.root !== checkout.root) this.#layout = { root: checkout.root, value: await readLayout(checkout) };
    return this.#layout.value;
  }
}
