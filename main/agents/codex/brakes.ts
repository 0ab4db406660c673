import { z } from 'zod';
import type { Brakes } from '../adapter';
import { addedContext } from '../shared/launch/added-context';

const hook = z.object({ prompt: z.string().catch(''), kind: z.string().catch(''), agent_id: z.string().nullish() });

/** No answer to a hook ends a running turn. Codex waits for the hook before each request, though, and Esc ends it. */
export const brakes: Brakes = {
  addContext: addedContext,
  stop: (checkpoint, reason) => (checkpoint === 'prompt' ? JSON.stringify({ decision: 'block', reason }) : null),

  async read(_machine, checkpoint, payload) {
    const { data } = hook.safeParse(payload);
    // A subagent's task passes the prompt hook too. Its first request is where it waits.
    if (checkpoint === 'prompt')
      return data?.agent_id ? { kind: 'exempt' } : { kind: 'prompt', text: data?.prompt ?? '', kept: false };
    // A compaction comes before the prompt hook, so ending the turn here would lose the prompt.
    if (data?.kind.includes('compaction')) return { kind: 'exempt' };
    return { kind: data?.agent_id ? 'background' : 'step' };
  },
};
