import { randomUUID } from 'node:crypto';
import { type ZodType, z } from 'zod';
import type { Brakes, LaunchRequest, Observation, Observer, Place } from '../../adapter';
import { pathsOf } from '../records/paths';
import { HOOKS_VARIABLE, hookCommand } from './hook-command';

const prompt = z.object({ text: z.string() }).catch({ text: '' });

/** Where one of resources/hooks is, for a CLI that loads it as a plugin. */
export function pluginPath(place: Place, name: string): string {
  return pathsOf(place).join(place.env[HOOKS_VARIABLE] ?? '', name);
}

/** What such a plugin put in one spool file, less anything that is not understood. */
export function reportsIn<Report>(payload: unknown, schema: ZodType<Report>): Report[] {
  return Array.isArray(payload) ? payload.flatMap((each) => schema.safeParse(each).data ?? []) : [];
}

/** The routes to such a plugin, which takes each as a file: see resources/hooks/bridge.mjs. */
export function orderRoutes(observation: Observation): Observer['routes'] {
  const { machine, folder } = observation;
  const give = (order: object): Promise<void> =>
    machine.write(pathsOf(observation).join(folder, 'orders', `${randomUUID()}.json`), JSON.stringify(order));
  return {
    message: (text) => give({ type: 'message', text }),
    compact: (instructions) => give({ type: 'compact', instructions }),
  };
}

/** Such a plugin runs the hooks that `writeHooks` names, and acts on what they print. */
export const pluginBrakes: Brakes = {
  read: async (_machine, checkpoint, payload) =>
    checkpoint === 'step' ? { kind: 'step' } : { kind: 'prompt', text: prompt.parse(payload).text, kept: false },
  stop: (_checkpoint, stop) => JSON.stringify({ stop }),
  addContext: (context) => JSON.stringify({ context }),
};

export function writeHooks(request: LaunchRequest): Promise<void> {
  const { machine, folder } = request;
  const hooks = { prompt: hookCommand(machine.platform, 'prompt'), step: hookCommand(machine.platform, 'step') };
  return machine.write(pathsOf(request).join(folder, 'hooks.json'), JSON.stringify(hooks));
}
