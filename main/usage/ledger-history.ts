import { basename, dirname } from 'node:path';
import { z } from 'zod';
import type { History } from '../agents/histories';
import { parseJson } from '../machines/json-lines';

const tokens = z.number().nonnegative().default(0);
const entry = z.object({
  id: z.string(),
  at: z.number(),
  model: z.string(),
  account: z.string().default(''),
  input: tokens,
  output: tokens,
  cacheRead: tokens,
  cacheWrite: tokens,
  cacheWriteHour: tokens,
});

/** The agents' ledgers in the data folder, read as one more history, in which a request's origin is `AGENT/ACCOUNT`, by their ids. */
export const ledgerHistory: History = {
  folders: ['agents'],
  depth: 1,
  fileName: /^requests\.jsonl$/,
  reader(path, memory, found) {
    const agent = basename(dirname(path));
    return {
      markers: ['"id"'],
      line(bytes) {
        const { data } = entry.safeParse(parseJson(bytes.toString()));
        if (!data) return;
        memory.origin = `${agent}/${data.account}`;
        found(data, data.at);
      },
    };
  },
};
