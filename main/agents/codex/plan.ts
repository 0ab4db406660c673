import { z } from 'zod';
import type { LimitReading } from '../../../app/limits/readings';
import { SECOND } from '../../../app/quantities';
import type { Place, PlanAnswer } from '../adapter';
import { askAppServer } from './app-server';

/** The id of the limits that every model shares. */
const MAIN_FAMILY = 'codex';

const window = z
  .object({ usedPercent: z.number(), windowDurationMins: z.number().nullish(), resetsAt: z.number().nullish() })
  .nullish();
const family = z.object({ limitId: z.string().nullish(), primary: window, secondary: window });
const answer = z.object({ rateLimits: family, rateLimitsByLimitId: z.record(z.string(), family).nullish() });

/** A window is known by its length alone, since some plans send the weekly one first. */
export function planOf(
  id: string | null | undefined,
  windows: readonly z.infer<typeof window>[],
): Omit<LimitReading, 'at'> {
  return {
    family: !id || id === MAIN_FAMILY ? null : id,
    windows: windows.flatMap((each) => {
      if (!each?.windowDurationMins) return [];
      const { windowDurationMins: minutes, usedPercent, resetsAt } = each;
      return { minutes, usedPercent, resetsAt: resetsAt ? resetsAt * SECOND : null };
    }),
  };
}

export async function askPlan(place: Place, file: string, signal: AbortSignal): Promise<PlanAnswer> {
  const reply = await askAppServer(place, { file, args: [], method: 'account/rateLimits/read', signal });
  if ('error' in reply) return /authentication required/i.test(reply.error) ? 'no-plan' : 'unavailable';
  const { data } = answer.safeParse(reply.result);
  if (!data) return 'unavailable';
  const families = { [data.rateLimits.limitId ?? MAIN_FAMILY]: data.rateLimits, ...data.rateLimitsByLimitId };
  return Object.entries(families).map(([id, { primary, secondary }]) => planOf(id, [primary, secondary]));
}
