import { appendFileSync } from 'node:fs';
import { z } from 'zod';
import type { ModelRequest } from '../../../app/agent/signals';
import { addToTally, emptyTally, type Tally } from '../../../app/budget/tally';
import { readJsonLines } from '../../agents/json-lines';
import type { Machine } from '../../machines/machine';
import { FORMAT_VERSION } from './stored-file';

const count = z.number().nonnegative();
const entrySchema = z.object({
  id: z.string(),
  at: z.number(),
  model: z.string(),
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
  return readJsonLines(machine, path, {
    markers: ['"id"'],
    record: (line) => {
      const { data } = entrySchema.safeParse(line);
      if (data) entry(data);
    },
  });
}

/** An agent's model requests, in an append-only file. Each counts once, at the largest figures seen for it. */
export class Ledger {
  readonly #path: string;
  readonly #entries = new Map<string, LedgerEntry>();
  #tally = emptyTally;
  #unwritten = '';

  constructor(path: string) {
    this.#path = path;
  }

  get tally(): Tally {
    return this.#tally;
  }

  load(machine: Machine): Promise<void> {
    // A crash may have left half a line, which must not swallow the next.
    this.#unwritten = '\n';
    return readLedger(machine, this.#path, (entry) => this.#merge(entry));
  }

  /** Returns whether the tally changed. */
  add(request: ModelRequest, at: number): boolean {
    const entry = this.#merge({ ...request, cacheWriteHour: request.cacheWriteHour ?? 0, at });
    if (entry) this.#unwritten += `${JSON.stringify({ version: FORMAT_VERSION, ...entry })}\n`;
    return entry !== null;
  }

  /** Call before storing how far the transcripts have been read. */
  flush(): void {
    if (this.#unwritten.trim() === '') return;
    try {
      appendFileSync(this.#path, this.#unwritten, { mode: 0o600 });
      this.#unwritten = '';
    } catch (error) {
      this.#unwritten = `\n${this.#unwritten}`;
      throw error;
    }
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
    this.#tally = addToTally(this.#tally, merged.model, growth, merged.at);
    return merged;
  }
}
