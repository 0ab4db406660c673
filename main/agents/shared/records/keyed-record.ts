import { z } from 'zod';
import { readJsonLines } from '../../../machines/json-lines';
import type { Observation } from '../../adapter';

const keyed = z.object({ key: z.string() });

/** A conversation's record, which takes each entry once however often its source is read again. */
export interface KeyedRecord {
  readonly path: string;
  isEmpty(): boolean;
  add(key: string, entry: object): void;
}

export async function openRecord(observation: Observation, conversation: string): Promise<KeyedRecord> {
  const { path, append } = observation.record(conversation);
  const keys = new Set<string | undefined>();
  await readJsonLines(observation.machine, path, {
    markers: ['"key"'],
    record: (line) => keys.add(keyed.safeParse(line).data?.key),
  });
  return {
    path,
    isEmpty: () => keys.size === 0,
    add(key, entry) {
      if (!keys.has(key)) append({ key, ...entry });
      keys.add(key);
    },
  };
}
