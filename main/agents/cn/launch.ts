import type { Conversation, LaunchPlan, LaunchRequest, Place } from '../adapter';
import { HOOKS_VARIABLE } from '../shared/launch/hook-command';
import { HOOKLESS } from '../shared/launch/hookless';
import { withoutOpeners } from '../shared/launch/without-openers';
import { inConfigFolder, pathsOf } from '../shared/records/paths';

const GRAMMAR = {
  switches: ['--readonly', '--auto', '--verbose', '--beta-status-tool', '--beta-subagent-tool', '--resume'],
  openers: ['--resume', '--fork', '--prompt'],
};

export const continuePath = inConfigFolder('CONTINUE_GLOBAL_DIR', '.continue');

/** Where the preload script notes each save of this launch. */
export function savesPath(launch: Place & { readonly folder: string }): string {
  return pathsOf(launch).join(launch.folder, 'saves.jsonl');
}

/** Continue resumes from its own file, and Bellows reads the record that it keeps of that. */
export async function findTranscript(place: Place, { id, transcript }: Conversation): Promise<string | null> {
  const own = continuePath(place, 'sessions', `${id}.json`);
  return (await place.machine.stat(own)) ? (transcript ?? own) : null;
}

export async function prepare(request: LaunchRequest): Promise<LaunchPlan> {
  const { args, env, resume, relaunch } = request;
  const own = relaunch || resume ? withoutOpeners(args, GRAMMAR) : args;
  const preload = pathsOf(request).join(env[HOOKS_VARIABLE] ?? '', 'cn-preload.cjs');
  const folder = continuePath(request, 'sessions');
  return {
    args: resume ? ['--resume', ...own] : own,
    env: {
      NODE_OPTIONS: `${env.NODE_OPTIONS ?? ''} --require ${JSON.stringify(preload)}`.trim(),
      BELLOWS_CN: JSON.stringify({
        folder,
        saves: savesPath(request),
        resume: resume?.id,
        nodeOptions: env.NODE_OPTIONS,
      }),
      // After an update it would start itself again without the preload script, and resume the newest conversation.
      CONTINUE_CLI_AUTO_UPDATED: '1',
    },
    ...HOOKLESS,
  };
}
