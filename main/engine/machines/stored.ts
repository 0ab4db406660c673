import { join } from 'node:path';
import { z } from 'zod';
import { routeSchema } from '../../../app/protocol/machines';
import { Refusal } from '../../../app/refusal';
import { parseJson } from '../../machines/json-lines';
import type { Machine } from '../../machines/machine';

const machine = z.object({
  name: z.string(),
  route: routeSchema,
  /** Ours on that machine. Its name is random, so that two data folders never share one. */
  folder: z.string(),
  skews: z.array(z.object({ from: z.number(), skew: z.number() })).readonly(),
});
export type StoredMachine = Readonly<z.infer<typeof machine>>;

export const MACHINES_DOCUMENT = 'machines';
export const machinesSchema = z.object({ machines: z.array(machine).default([]) });

/** Needs no engine, and changes nothing. */
export async function storedMachines(here: Machine, home: string): Promise<StoredMachine[]> {
  const path = join(home, `${MACHINES_DOCUMENT}.json`);
  const { data } = machinesSchema.safeParse(parseJson((await here.readText(path)) ?? '{}'));
  if (!data) throw new Refusal(`${path} is damaged. Mend it, or start Bellows, which sets it aside.`);
  return data.machines;
}
