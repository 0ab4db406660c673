import { basename, dirname } from 'node:path';
import { z } from 'zod';
import type { History } from '../agents/histories';
import { parseJson } from '../agents/json-lines';

const tokens = z.number().nonnegative().default(0);
const entry = z.object({
  id: z.string(),
  at: z.number(),
  model: z.string(),
  input: tokens,
  output: tokens,
  cacheRead: tokens,
  cacheWrite: tokens,
  cacheWriteHour: tokens,
});

/** The agents' ledgers in the data folder, read as one more history, in which a request's origin is its agent's id. */
export const ledgerHistory: History = {
  folders: ['agents'],
  depth: 1,
  fileName: /^requests\.jsonl$/,
  reader(path, memory, found) {
    memory.origin = basename(dirname(path));
    return {
      markers: ['"id"'],
      line(bytes) {
        const { data } = entry.safeParse(parseJson(bytes.toString()));
        if (data) found(data, data.at);
      },
    };
  },
};
