import { z } from 'zod';
import type { ModelRequest } from '../../../app/agent/signals';
import { addToTally, emptyTally, type Tally } from '../../../app/budget/tally';
import type { Machine } from '../../machines/machine';
import { Log, readLog } from './log';

const count = z.number().nonnegative();
const entrySchema = z.object({
  id: z.string(),
  at: z.number(),
  model: z.string(),
  account: z.string().default(''),
  input: count,
  cacheWrite: count,
  cacheRead: count,
  output: count,
  cacheWriteHour: count.default(0),
});
export type LedgerEntry = z.infer<typeof entrySchema>;

const PARTS = ['input', 'cacheWrite', 'cacheWriteHour', 'cacheRead', 'output'] as const;

/** Hands over each line of a ledger. A request that was reported in stages has several, of which the last is whole. */
export function readLedger(machine: Machine, path: string, entry: (entry: LedgerEntry) => void): Promise<void> {
  return readLog(machine, path, entrySchema, entry);
}

/** An agent's model requests, in an append-only file. Each counts once, at the largest figures seen for it. */
export class Ledger {
  readonly #log: Log<LedgerEntry>;
  readonly #entries = new Map<string, LedgerEntry>();
  #tally = emptyTally;

  constructor(path: string) {
    this.#log = new Log(path);
  }

  get tally(): Tally {
    return this.#tally;
  }

  load(machine: Machine): Promise<void> {
    return readLedger(machine, this.#log.path, (entry) => this.#merge(entry));
  }

  /** Returns whether the tally changed. */
  add(request: ModelRequest, at: number, account: string): boolean {
    const entry = this.#merge({ ...request, cacheWriteHour: request.cacheWriteHour ?? 0, at, account });
    if (entry) this.#log.add(entry);
    return entry !== null;
  }

  /** Call before storing how far the transcripts have been read. */
  flush(): void {
    this.#log.flush();
  }

  #merge(entry: LedgerEntry): LedgerEntry | null {
    const old = this.#entries.get(entry.id);
    if (old && PARTS.every((part) => entry[part] <= old[part])) return null;
    const merged = { ...(old ?? entry) };
    const growth = { ...entry };
    for (const part of PARTS) {
      merged[part] = Math.max(entry[part], merged[part]);
      growth[part] = merged[part] - (old?.[part] ?? 0);
    }
    this.#entries.set(entry.id, merged);
    this.#tally = addToTally(this.#tally, merged.model, growth, merged.at, merged.account);
    return merged;
  }
}
