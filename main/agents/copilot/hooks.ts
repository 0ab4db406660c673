import { z } from 'zod';
import type { Brakes, Checkpoint, LaunchRequest } from '../adapter';
import { CHECKPOINT_TIMEOUT, hookCommand } from '../shared/launch/hook-command';
import { pathsOf } from '../shared/records/paths';

const HOOK_TIMEOUT_SECONDS = 10;

export const promptHook = z.object({
  sessionId: z.uuid(),
  timestamp: z.number(),
  prompt: z.string(),
  agentId: z.string().nullish(),
});
export const dialogHook = z.object({
  notification_type: z.enum(['permission_prompt', 'elicitation_dialog']),
  message: z.string(),
});

/** Writes a plugin whose hooks run beside the user's own, and returns its folder. */
export async function writePlugin(request: LaunchRequest): Promise<string> {
  const { machine } = request;
  const { join } = pathsOf(request);
  const folder = join(request.folder, 'plugin');
  const shell = machine.platform === 'win32' ? 'powershell' : 'bash';
  const run = (channel: 'hook' | Checkpoint, timeoutSec: number) => [
    { type: 'command', [shell]: hookCommand(machine.platform, channel), timeoutSec },
  ];
  const hooks = {
    notification: run('hook', HOOK_TIMEOUT_SECONDS),
    userPromptSubmitted: run('prompt', CHECKPOINT_TIMEOUT),
    // The only hook whose answer can end a turn. It runs before a command or an edit, even one that is allowed.
    permissionRequest: run('step', CHECKPOINT_TIMEOUT),
  };
  const manifest = { name: 'bellows', version: '1.0.0', hooks: 'hooks.json' };
  await machine.write(join(folder, 'plugin.json'), JSON.stringify(manifest));
  await machine.write(join(folder, manifest.hooks), JSON.stringify({ version: 1, hooks }));
  return folder;
}

export const brakes: Brakes = {
  addContext: (additionalContext) => JSON.stringify({ additionalContext }),
  stop: (checkpoint, reason) =>
    JSON.stringify(
      checkpoint === 'prompt' ? { decision: 'block', reason } : { behavior: 'deny', message: reason, interrupt: true },
    ),

  async read(_machine, checkpoint, payload) {
    if (checkpoint === 'step') return { kind: 'step' };
    const hook = promptHook.safeParse(payload).data;
    // A subagent's task and the news of its end pass the prompt hook too, and neither could be sent again.
    if (hook?.agentId || hook?.prompt.startsWith('<system_notification>')) return { kind: 'exempt' };
    return { kind: 'prompt', text: hook?.prompt ?? '', kept: false };
  },
};
