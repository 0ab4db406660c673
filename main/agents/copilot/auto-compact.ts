import type { LaunchPlan, LaunchRequest } from '../adapter';

/** At the first share of the window Copilot starts to compact, and at the second its next request waits for that. */
const SHARES = ['COPILOT_BACKGROUND_COMPACTION_THRESHOLD', 'COPILOT_BUFFER_EXHAUSTION_THRESHOLD'];
const DEFAULT_SHARE = 0.8;

/**
 * Copilot's limit is a share of the window, fixed at launch. GitHub's models have windows that it learns only later and
 * that /model changes, so the share is set only for the user's own provider, whose window is in a variable.
 */
export function midTurnLimit({
  threshold,
  env,
}: Pick<LaunchRequest, 'threshold' | 'env'>): Pick<LaunchPlan, 'env' | 'midTurnAt'> {
  const window = env.COPILOT_PROVIDER_BASE_URL ? Number(env.COPILOT_PROVIDER_MAX_PROMPT_TOKENS) : 0;
  const isLower = threshold !== null && threshold < window * DEFAULT_SHARE;
  if (!isLower || SHARES.some((name) => env[name])) return { env: {}, midTurnAt: null };
  return { env: Object.fromEntries(SHARES.map((name) => [name, String(threshold / window)])), midTurnAt: threshold };
}
