import { z } from 'zod';
import type { ModelRequest } from '../../../app/agent/signals';
import type { Observation } from '../adapter';
import { requestsPath } from './locations';

const count = z.number().nonnegative().catch(0);

/** What `cline-preload.cjs` notes of a request. Its input includes the cache's parts, and its output the reasoning. */
const noted = z.object({
  id: z.string(),
  at: z.number(),
  model: z.string().catch('unknown'),
  usage: z.object({
    inputTokens: count,
    inputTokenDetails: z.object({ cacheReadTokens: count, cacheWriteTokens: count }),
    outputTokens: count,
  }),
});

type Counts = Readonly<Record<`${'input' | 'output' | 'cacheRead' | 'cacheWrite'}Tokens`, number>>;

export function requestOf(id: string, model: string, counts: Counts): ModelRequest {
  const { inputTokens, cacheReadTokens: cacheRead, cacheWriteTokens: cacheWrite, outputTokens: output } = counts;
  return { id, model, input: Math.max(0, inputTokens - cacheRead - cacheWrite), cacheWrite, cacheRead, output };
}

/** Each is this launch's own, so none is dated before the conversation shown `since`, which would make it history. */
export function followRequests(observation: Observation, since: () => number): void {
  observation.follow(requestsPath(observation), ['"usage"'], (line) => {
    const { id, at, model, usage } = noted.parse(line);
    const request = requestOf(id, model, { ...usage, ...usage.inputTokenDetails });
    observation.emit({ type: 'request', request, at: Math.max(at, since()) });
  });
}
