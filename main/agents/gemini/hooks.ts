import { z } from 'zod';
import { SECOND } from '../../../app/quantities';
import type { Brakes, Checkpoint } from '../adapter';
import { addedContext } from '../shared/launch/added-context';
import { CHECKPOINT_TIMEOUT, hookCommand } from '../shared/launch/hook-command';
import { withoutGuard } from './keep-as-text';

/** Gemini adds the files that a prompt names before the hook sees it. */
const ATTACHED = /\n--- Content from referenced files ---.*/s;
const promptHook = z.object({ prompt: z.string() }).catch({ prompt: '' });

/** By event. Gemini shows a hook's name while it runs. */
export function hooksFor(platform: NodeJS.Platform): Record<string, object> {
  const at = (checkpoint: Checkpoint) => ({
    type: 'command',
    name: 'Bellows',
    command: hookCommand(platform, checkpoint),
    timeout: CHECKPOINT_TIMEOUT * SECOND,
  });
  return { BeforeAgent: at('prompt'), BeforeModel: at('step') };
}

export const brakes: Brakes = {
  addContext: addedContext,
  // A prompt that is stopped stays in the conversation, and one that is blocked does not.
  stop: (checkpoint, reason) =>
    JSON.stringify(checkpoint === 'prompt' ? { decision: 'block', reason } : { continue: false, stopReason: reason }),
  async read(_machine, checkpoint, payload) {
    if (checkpoint === 'step') return { kind: 'step' };
    return { kind: 'prompt', text: withoutGuard(promptHook.parse(payload).prompt.replace(ATTACHED, '')), kept: false };
  },
};
