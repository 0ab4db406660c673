import { randomUUID } from 'node:crypto';
import type { ZodType } from 'zod';
import type { Observation, Observer, Place } from '../../adapter';
import { pathsOf } from '../records/paths';
import { HOOKS_VARIABLE } from './hook-command';

/** Where one of resources/hooks is, for a CLI that loads it as a plugin. */
export function pluginPath(place: Place, name: string): string {
  return pathsOf(place).join(place.env[HOOKS_VARIABLE] ?? '', name);
}

/** What such a plugin put in one spool file, less anything that is not understood. */
export function reportsIn<Report>(payload: unknown, schema: ZodType<Report>): Report[] {
  return Array.isArray(payload) ? payload.flatMap((each) => schema.safeParse(each).data ?? []) : [];
}

/** The routes to such a plugin, which takes each as a file: see resources/hooks/bridge.mjs. */
export function orderRoutes(observation: Observation): Required<NonNullable<Observer['routes']>> {
  const { machine, folder } = observation;
  const give = (order: object): Promise<void> =>
    machine.write(pathsOf(observation).join(folder, 'orders', `${randomUUID()}.json`), JSON.stringify(order));
  return {
    message: (text) => give({ type: 'message', text }),
    compact: (instructions) => give({ type: 'compact', instructions }),
    interrupt: () => give({ type: 'interrupt' }),
  };
}
