import { join } from 'node:path';
import Conf from 'conf';
import type { ZodType } from 'zod';
import type { Host } from '../host';
import { FORMAT_VERSION, type Report, readStored } from './stored-file';

/** A small JSON file in the data folder, kept by electron-store or its base. */
export class Document<T extends object> {
  readonly #read: () => T | null;
  readonly #store: Conf;
  #value: T;

  /** Every field of `schema` needs a default. */
  constructor({ home, Store = Conf }: Host, name: string, schema: ZodType<T>, report: Report, parse = JSON.parse) {
    this.#read = () => readStored(join(home, `${name}.json`), schema, report, parse);
    this.#value = this.#read() ?? schema.parse({});
    // electron-store calls the file's name `name`, and conf calls it `configName`.
    const options = { cwd: home, name, configName: name, configFileMode: 0o600, accessPropertiesByDotNotation: false };
    this.#store = new Store({ ...options, deserialize: (text) => parse(text.trimStart()) });
  }

  get value(): T {
    return this.#value;
  }

  /** Starts from what is on disk, so that an edit made by hand while Bellows runs is kept. */
  update(change: (value: T) => Partial<T>): void {
    const current = this.#read() ?? this.#value;
    const next = { ...current, ...change(current) };
    this.#store.store = { version: FORMAT_VERSION, ...next };
    this.#value = next;
  }
}

/** A copy of `record` with one entry changed, or removed by a null. */
export function withEntry<T>(record: Readonly<Record<string, T>>, key: string, value: T | null): Record<string, T> {
  const { [key]: _old, ...others } = record;
  return value === null ? others : { ...others, [key]: value };
}
