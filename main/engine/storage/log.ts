import { appendFileSync, mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import type { ZodType } from 'zod';
import { readJsonLines } from '../../machines/json-lines';
import type { Machine } from '../../machines/machine';
import { FORMAT_VERSION } from './stored-file';

/** An append-only JSON Lines file. */
export class Log<Entry extends object> {
  readonly path: string;
  #unwritten = '';
  /** A crash or a full disk may have left half a line, which must not swallow the next. */
  #mayBeTorn = true;

  constructor(path: string) {
    this.path = path;
  }

  add(entry: Entry): void {
    this.#unwritten += `${JSON.stringify({ version: FORMAT_VERSION, ...entry })}\n`;
  }

  /** What could not be written is kept for the next time. */
  flush(): void {
    if (this.#unwritten === '') return;
    const text = this.#mayBeTorn ? `\n${this.#unwritten}` : this.#unwritten;
    this.#mayBeTorn = true;
    mkdirSync(dirname(this.path), { recursive: true, mode: 0o700 });
    appendFileSync(this.path, text, { mode: 0o600 });
    this.#mayBeTorn = false;
    this.#unwritten = '';
  }
}

export function readLog<Entry>(
  machine: Machine,
  path: string,
  schema: ZodType<Entry>,
  take: (entry: Entry) => void,
): Promise<void> {
  return readJsonLines(machine, path, {
    markers: ['"version"'],
    record(line) {
      const { data } = schema.safeParse(line);
      if (data) take(data);
    },
  });
}
