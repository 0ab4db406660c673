import type { LaunchPlan } from '../../adapter';

/** The rest of the plan for a CLI that takes neither hooks nor a limit for one launch. */
export const HOOKLESS: Omit<LaunchPlan, 'args' | 'env'> = {
  midTurnAt: null,
  hooks: false,
  capInterrupts: true,
  limitations: [],
};

export const HOOKLESS_CAVEAT =
  'It takes no hooks for one launch, so a cap stops it with an interrupt, and only while Bellows runs.';
