import type { LaunchRequest } from '../adapter';
import { readConfig } from './models';

export const LIMIT_VARIABLE = 'KIMI_LOOP_COMPACTION_TRIGGER_RATIO';
/** Kimi ignores a lower share. */
const LEAST_SHARE = 0.5;
/** Left alone, Kimi compacts at this share, or when only the reserve is free. */
const USUAL_SHARE = 0.85;
const RESERVE = 50_000;

/** A share of whichever window is in use. Taken of the smallest, it compacts no model too soon. */
export async function midTurnLimit(request: LaunchRequest): Promise<{ share: number; at: number } | null> {
  const { threshold, env } = request;
  const { models, loop_control: loop } = await readConfig(request);
  if (threshold === null || env[LIMIT_VARIABLE] || loop?.compaction_trigger_ratio !== undefined) return null;
  const windows = Object.values(models).map(({ overrides, ...model }) => {
    const whole = overrides?.max_context_size ?? model.max_context_size ?? 0;
    return Math.min(whole, overrides?.max_input_size ?? model.max_input_size ?? whole);
  });
  const window = Math.min(...windows);
  const at = Math.max(threshold, Math.ceil(window * LEAST_SHARE));
  return at < Math.min(window * USUAL_SHARE, window - RESERVE) ? { share: at / window, at } : null;
}
