import { appendFileSync } from 'node:fs';
import { z } from 'zod';
import { noTokens } from '../../../app/agent/facts';
import type { ModelRequest, Tokens } from '../../../app/agent/signals';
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

const PARTS = ['input', 'cacheWrite', 'cacheRead', 'output'] as const;

/** An agent's model requests, in an append-only file. Each counts once, at the largest figures seen for it. */
export class Ledger {
  readonly #path: string;
  readonly #entries = new Map<string, LedgerEntry>();
  #total = noTokens;
  #unwritten = '';

  constructor(path: string) {
    this.#path = path;
  }

  get total(): Tokens {
    return this.#total;
  }

  load(machine: Machine): Promise<void> {
    // A crash may have left half a line, which must not swallow the next.
    this.#unwritten = '\n';
    return readJsonLines(machine, this.#path, {
      markers: ['"id"'],
      record: (line) => {
        const { data } = entrySchema.safeParse(line);
        if (data) this.#merge(data);
      },
    });
  }

  /** Returns whether the total changed. */
  add(request: ModelRequest, at: number): boolean {
    const entry = this.#merge({ cacheWriteHour: 0, ...request, at });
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
    const merged = { ...entry, cacheWriteHour: Math.max(entry.cacheWriteHour, old?.cacheWriteHour ?? 0) };
    const total = { ...this.#total };
    for (const part of PARTS) {
      merged[part] = Math.max(entry[part], old?.[part] ?? 0);
      total[part] += merged[part] - (old?.[part] ?? 0);
    }
    this.#entries.set(entry.id, merged);
    this.#total = total;
    return merged;
  }
}
