import { join } from 'node:path';
import { z } from 'zod';
import { routeSchema } from '../../../app/protocol/machines';
import type { Machine } from '../../machines/machine';
import { peek } from '../storage/peek';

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
  return peek(path, await here.readText(path), machinesSchema).machines;
}
