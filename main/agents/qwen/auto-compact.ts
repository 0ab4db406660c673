import type { LaunchRequest } from '../adapter';
import { optionValue } from '../shared/launch/option-value';
import { ownShare, type Settings } from './settings';

const DEFAULT_SHARE = 0.85;
/** What Qwen keeps free to write the summary in. */
const RESERVE = 33_000;
/** The models to which Qwen gives a million tokens. Any other's window is known only from the settings. */
const LARGE_MODELS = /^(qwen3-coder-(plus|flash)|qwen3\.\d|qwen-(plus|flash)-latest$|coder-model$)/;
const LARGE_WINDOW = 1_000_000;

/** The size at which Qwen compacts by itself. */
export function firesAt(window: number, share = DEFAULT_SHARE): number {
  return Math.round(Math.min(share * window, window > RESERVE ? window - RESERVE : window));
}

/**
 * Qwen's limit is a share of the window, fixed at launch, so after a change to a smaller model it would compact far too
 * soon. It is set only where every model on offer has the same known window.
 */
export function midTurnLimit(
  { threshold, args, env }: Pick<LaunchRequest, 'threshold' | 'args' | 'env'>,
  settings: Settings,
): { share: number; at: number } | null {
  if (threshold === null || ownShare(settings) !== undefined) return null;
  const chosen = optionValue(args, '--model', '-m') ?? settings((file) => file.model?.name) ?? env.OPENAI_MODEL;
  const listed = Object.values(settings((file) => file.modelProviders) ?? {}).flat();
  const unlisted = { id: chosen ?? '', generationConfig: settings((file) => file.model?.generationConfig) };
  const models = listed.some(({ id }) => id === chosen) ? listed : [unlisted, ...listed];
  const [window, ...others] = models.map(
    ({ id, generationConfig }) => generationConfig?.contextWindowSize ?? (LARGE_MODELS.test(id) ? LARGE_WINDOW : null),
  );
  if (!window || others.some((other) => other !== window) || threshold >= firesAt(window)) return null;
  return { share: threshold / window, at: threshold };
}
