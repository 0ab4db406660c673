import { z } from 'zod';
import type { Signal, Tokens } from '../../../app/agent/signals';
import type { Item } from './history';

const count = z.number().catch(0);
const NO_CACHE = { cachedTokens: 0, cacheWriteTokens: 0 };

/** A conversation's running totals. */
export const totals = z
  .object({
    promptTokens: count,
    completionTokens: count,
    promptTokensDetails: z.object({ cachedTokens: count, cacheWriteTokens: count }).catch(NO_CACHE),
  })
  .catch({ promptTokens: 0, completionTokens: 0, promptTokensDetails: NO_CACHE });
type Totals = z.infer<typeof totals>;

export interface Save {
  readonly at: number;
  readonly id: string;
  readonly totalsBefore: Totals;
  readonly totals: Totals;
  readonly added: readonly Item[];
}

/**
 * Continue adds a request to its totals in one save, and stores the reply in the next. Only the totals have every
 * request, and only the reply has OpenAI's cached tokens, so a request is reported with the save that follows it.
 *
 * Cache figures in the totals come from Anthropic's API, and are beside the prompt count unless `viaAiSdk`.
 */
export function makeMeter(viaAiSdk: boolean, knownModel = 'unknown'): (save: Save) => Signal[] {
  let waiting: Save | null = null;
  /** A compaction has no reply to name one. */
  let model = knownModel;

  function report({ at, id, totals: now, totalsBefore: before }: Save, reply: Item['message']['usage']): Signal[] {
    const prompt = now.promptTokens - before.promptTokens;
    const read = now.promptTokensDetails.cachedTokens - before.promptTokensDetails.cachedTokens;
    const cacheWrite = now.promptTokensDetails.cacheWriteTokens - before.promptTokensDetails.cacheWriteTokens;
    const cacheRead = read || (reply?.prompt_tokens_details.cached_tokens ?? 0);
    const whole = viaAiSdk ? prompt : prompt + read + cacheWrite;
    const output = now.completionTokens - before.completionTokens;
    const tokens: Tokens = { input: whole - cacheRead - cacheWrite, cacheWrite, cacheRead, output };
    model = reply?.model ?? model;
    const request: Signal = {
      type: 'request',
      request: { id: `${id} ${at} ${now.promptTokens}`, model, ...tokens },
      at,
    };
    if (!reply) return [request];
    return [
      { type: 'model', name: model, window: null, ceiling: null, at },
      request,
      { type: 'context', tokens: whole + output, estimated: false, at },
    ];
  }

  return (save) => {
    const signals = waiting ? report(waiting, save.added.at(-1)?.message.usage ?? null) : [];
    const sum = ({ promptTokens, completionTokens }: Totals): number => promptTokens + completionTokens;
    waiting = sum(save.totals) > sum(save.totalsBefore) ? save : null;
    return signals;
  };
}
