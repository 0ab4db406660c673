import { z } from 'zod';
import type { Checkpoint, LaunchRequest } from '../adapter';
import { CHECKPOINT_TIMEOUT, hookCommand } from '../shared/launch/hook-command';
import { askAppServer } from './app-server';
import { type CommandLine, override } from './arguments';
import { argumentConfig, type Config } from './config';
import { perVersion } from './per-version';

const HOOK_TIMEOUT_SECONDS = 10;

/** Codex shows it while a checkpoint's hook runs, which is for a moment unless the hook holds it. */
const WHILE_HELD = ',statusMessage="Waiting for Bellows"';

const common = z.object({ session_id: z.string(), agent_id: z.string().nullish() });

/** Codex waits for each hook, so these are only the rare events that its rollout tells late or not at all. */
export const hookPayload = z.discriminatedUnion('hook_event_name', [
  common.extend({
    hook_event_name: z.literal('SessionStart'),
    source: z.string().nullish(),
    transcript_path: z.string().nullish(),
  }),
  common.extend({ hook_event_name: z.literal('SubagentStart'), agent_id: z.string() }),
  common.extend({ hook_event_name: z.literal('PreCompact'), trigger: z.string() }),
  common.extend({
    hook_event_name: z.literal('PermissionRequest'),
    tool_name: z.string(),
    tool_input: z.object({ command: z.string() }).optional().catch(undefined),
  }),
]);

const hookList = z.object({
  data: z.array(
    z.object({ hooks: z.array(z.object({ key: z.string(), source: z.string(), currentHash: z.string() })) }),
  ),
});

/** `steps`: whether this version has the hook before each request. */
export type Injection = { readonly args: readonly string[]; readonly steps: boolean } | { readonly obstacle: string };

/** Arguments that add our hooks to the user's for one launch, and trust ours and no others. */
export async function injectHooks(request: LaunchRequest, line: CommandLine, config: Config): Promise<Injection> {
  if ((config('features', 'hooks') ?? config('features', 'codex_hooks')) === false) {
    return { obstacle: "Hooks are turned off in Codex's settings" };
  }
  // Config files merge with arguments, but one argument replaces another.
  if (argumentConfig(line)('hooks') !== undefined) return { obstacle: "This agent's arguments set hooks of their own" };
  const trust = await lookUpTrust(request);
  if (trust === null) return { obstacle: "Codex did not accept Bellows' hooks" };
  return { args: [...definitions(request), ...trust], steps: trust.some((arg) => arg.includes(':pre_model_request:')) };
}

function definitions({ machine }: LaunchRequest): string[] {
  const define = (event: string, channel: 'hook' | Checkpoint, timeout: number, more = ''): string[] => {
    const command = JSON.stringify(hookCommand(machine.platform, channel));
    return override(`hooks.${event}`, `[{hooks=[{type="command",command=${command},timeout=${timeout}${more}}]}]`);
  };
  return [
    ...hookPayload.options.flatMap(({ shape }) => define(shape.hook_event_name.value, 'hook', HOOK_TIMEOUT_SECONDS)),
    // A carried summary goes through this hook, and 0 lifts the limit on its length.
    ...define('UserPromptSubmit', 'prompt', CHECKPOINT_TIMEOUT, `${WHILE_HELD},additionalContextLimit=0`),
    ...define('PreModelRequest', 'step', CHECKPOINT_TIMEOUT, WHILE_HELD),
  ];
}

/** An untrusted hook opens a review dialog. Trust is a hash of the definition, which only Codex can work out. */
const lookUpTrust = perVersion(async (request) => {
  const question = { file: request.file, args: definitions(request), method: 'hooks/list' };
  const answer = await askAppServer(request, { ...question, params: { cwds: [request.cwd] } });
  const listed = 'result' in answer ? hookList.safeParse(answer.result).data?.data[0]?.hooks : undefined;
  const entries = (listed ?? [])
    .filter(({ source }) => source === 'sessionFlags')
    .map(({ key, currentHash }) => `${JSON.stringify(key)}={trusted_hash=${JSON.stringify(currentHash)}}`);
  return entries.length === 0 ? null : override('hooks.state', `{${entries.join(',')}}`);
});
