import { Refusal } from '../../../app/refusal';
import type { LaunchPlan, LaunchRequest } from '../adapter';
import { hookCommand } from '../shared/launch/hook-command';
import { optionValue } from '../shared/launch/option-value';
import { withoutOpeners } from '../shared/launch/without-openers';
import { pathsOf } from '../shared/records/paths';
import { midTurnLimit } from './auto-compact';
import { CHECKPOINTS, HOOK_EVENTS } from './hooks';
import { DEFAULTS_FILE, INPUT_FILE, systemPaths } from './locations';
import { hideSecrets, serversOf } from './mcp';
import { readSettings, readSettingsAt, type Settings, type SettingsFile, titleShowsState } from './settings';

const GRAMMAR = {
  switches: `--bare -c --continue --chat-recording -d --debug --experimental-lsp --fork-session --insecure
    --openai-logging --restore-ask-user-question -s --safe-mode --sandbox --screen-reader --telemetry
    --telemetry-log-prompts -y --yolo`.split(/\s+/),
  openers: '-c --continue -r --resume --session-id --fork-session -i --prompt-interactive'.split(' '),
  lists: `--add-dir --allowed-mcp-server-names --allowed-tools --core-tools --disabled-slash-commands -e
    --exclude-tools --extensions --fallback-model --include-directories`.split(/\s+/),
};

export async function prepare(request: LaunchRequest): Promise<LaunchPlan> {
  const { machine, args, resume, relaunch } = request;
  if (optionValue(args, '--input-file') !== undefined) {
    throw new Refusal('Bellows needs --input-file for itself. Leave it out, and use "bellows send" instead.');
  }
  const settings = await readSettings(request);
  const bare = switchedOn(request, '--bare', 'QWEN_CODE_SIMPLE');
  const safe = switchedOn(request, '--safe-mode', 'QWEN_CODE_SAFE_MODE');
  const hooksOffBy = bare ?? safe ?? (settings((file) => file.disableAllHooks) ? 'disableAllHooks' : undefined);
  const limit = bare || safe ? null : midTurnLimit(request, settings);

  // Our file takes the place of an administrator's defaults, so it starts from them.
  const defaults = await readSettingsAt(request, systemPaths(request).defaults);
  const ours: SettingsFile = {
    ...defaults,
    hooks: withOurHooks(machine.platform, defaults.hooks),
    mcpServers: { ...defaults.mcpServers, ...serversOf(request.mcp) },
    ...(limit && { context: { ...defaults.context, autoCompactThreshold: limit.share } }),
  };
  const defaultsPath = pathsOf(request).join(request.folder, DEFAULTS_FILE);
  const inputPath = pathsOf(request).join(request.folder, INPUT_FILE);
  await Promise.all([machine.write(defaultsPath, JSON.stringify(ours)), machine.write(inputPath, '')]);

  const own = relaunch || resume ? withoutOpeners(args, GRAMMAR) : args;
  const unrecorded = recordingOff(args, settings);
  return {
    args: ['--input-file', inputPath, ...(resume ? ['--resume', resume.id] : []), ...own],
    env: { QWEN_CODE_SYSTEM_DEFAULTS_PATH: defaultsPath, ...(await hideSecrets(request)) },
    midTurnAt: limit?.at ?? null,
    hooks: !hooksOffBy,
    capInterrupts: Boolean(hooksOffBy),
    uncappable: unrecorded ? 'Chat recording is off, which hides what it spends.' : undefined,
    limitations: [
      hooksOffBy && `Hooks are off (${hooksOffBy}), so failed turns do not show, and a cap needs Bellows running.`,
      hooksOffBy && !titleShowsState(settings) && 'With no status in its title either, its state is unknown.',
      (bare ?? safe) &&
        request.mcp.length > 0 &&
        `With ${bare ?? safe} it is given none of the MCP servers in Bellows.`,
      unrecorded && 'Chat recording is off, so context and spend are unknown and this agent cannot be resumed.',
    ].filter((sentence) => typeof sentence === 'string'),
  };
}

/** The name of the option or the variable, if either is set. */
function switchedOn({ args, env }: LaunchRequest, option: string, variable: string): string | undefined {
  if (args.includes(option)) return option;
  return /^(1|true|yes|on)$/i.test(env[variable] ?? '') ? variable : undefined;
}

function recordingOff(args: readonly string[], settings: Settings): boolean {
  const option = args.includes('--no-chat-recording') ? 'false' : optionValue(args, '--chat-recording');
  return option === undefined ? settings((file) => file.general?.chatRecording) === false : option === 'false';
}

function withOurHooks(platform: NodeJS.Platform, others: SettingsFile['hooks'] = {}): SettingsFile['hooks'] {
  const events = HOOK_EVENTS.map((event) => {
    const command = hookCommand(platform, CHECKPOINTS[event] ?? 'hook');
    // Left to itself, Qwen gives the line to cmd.exe with its quotes escaped in a way that cmd.exe does not read.
    const shell = platform === 'win32' ? 'powershell' : undefined;
    return [event, [others[event] ?? [], { hooks: [{ type: 'command', command, shell }] }].flat()];
  });
  return { ...others, ...Object.fromEntries(events) };
}
