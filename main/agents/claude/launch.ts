import type { LaunchPlan, LaunchRequest } from '../adapter';
import { CHECKPOINT_TIMEOUT, hookCommand, STATUS_COMMAND_VARIABLE } from '../shared/launch/hook-command';
import { pathsOf } from '../shared/records/paths';
import { findOption, passedArguments } from './arguments';
import { firesAt, WINDOW_VARIABLE, windowFor } from './auto-compact';
import { autoCompactOptOut } from './choices';
import { type Configuration, isOn, readConfiguration, type Settings } from './configuration';
import { type HookEvent, hookEventsFor } from './hook-events';
import { withKeptChoices } from './kept-choices';
import { injectServers } from './mcp';

/** In seconds. Spooling takes milliseconds; this only bounds the wait on a stuck disk. */
const HOOK_TIMEOUT = 10;

export async function prepare(request: LaunchRequest): Promise<LaunchPlan> {
  const { args, resume, threshold } = request;
  const configuration = await readConfiguration(request, args);
  const { passed } = configuration;
  const hooksOffBy = hookOptOut(configuration, args);
  const events = hookEventsFor(request.version);
  const compactionOffBy = threshold === null ? undefined : autoCompactOptOut(configuration);
  const window = threshold === null || compactionOffBy ? null : windowFor(threshold);
  const limit: Record<string, string> = window === null ? {} : { [WINDOW_VARIABLE]: String(window) };
  const mcp = await injectServers(request, configuration);
  const env = { ...limit, ...mcp.env };

  const settings: Settings = {
    ...passed,
    ...(!hooksOffBy && reporting(request.machine.platform, configuration, events.hooked)),
    ...(request.ownsIdle && { idleCompaction: false }),
    ...(request.hourCache && { promptCacheTtl: '1h' }),
    // The `env` of the user's settings beats the launch's variables, and this beats that.
    env: { ...passed.env, ...env },
  };
  const settingsPath = pathsOf(request).join(request.folder, 'settings.json');
  await request.machine.write(settingsPath, JSON.stringify(settings));

  // `--mcp-config` takes every word up to the next option, so one of ours follows it.
  const ours = [...mcp.args, '--settings', settingsPath, ...(resume ? ['--resume', resume.id] : [])];
  return {
    args: [...ours, ...(await withKeptChoices(request, passedArguments(request)))],
    env: { ...env, [STATUS_COMMAND_VARIABLE]: configuration.settings.statusLine?.command ?? '' },
    midTurnAt: window === null ? null : firesAt(window),
    hooks: !hooksOffBy,
    uncappable: uncappable(configuration, hooksOffBy, events.hooked),
    limitations: [
      ...(hooksOffBy ? [withoutHooks(hooksOffBy)] : events.limitations),
      ...(compactionOffBy ? [`${compactionOffBy} keeps Claude Code from compacting in the middle of a turn.`] : []),
      ...otherLimitations(configuration),
      ...mcp.limitations,
    ],
  };
}

/** The name of whatever turns hooks and the status line off. */
function hookOptOut({ env, settings, managed }: Configuration, args: readonly string[]): string | undefined {
  if (settings.disableAllHooks) return 'disableAllHooks';
  if (managed.allowManagedHooksOnly) return 'allowManagedHooksOnly';
  return (
    ['--bare', '--safe-mode'].find((option) => findOption(args, option)) ??
    ['CLAUDE_CODE_SIMPLE', 'CLAUDE_CODE_SAFE_MODE'].find((name) => isOn(env[name]))
  );
}

/** The CLI adds our hooks to those in the user's files, but takes only one `--settings` and one status line. */
function reporting(
  platform: NodeJS.Platform,
  { passed, settings }: Configuration,
  events: readonly HookEvent[],
): Settings {
  const hooks = Object.fromEntries(
    events.map(({ name, checkpoint }) => {
      const command = hookCommand(platform, checkpoint ?? 'hook');
      const ours = { hooks: [{ type: 'command', command, timeout: checkpoint ? CHECKPOINT_TIMEOUT : HOOK_TIMEOUT }] };
      return [name, [passed.hooks?.[name] ?? [], ours].flat()];
    }),
  );
  return {
    hooks: { ...passed.hooks, ...hooks },
    statusLine: { ...settings.statusLine, type: 'command', command: hookCommand(platform, 'status') },
  };
}

function uncappable(
  { env }: Configuration,
  hooksOffBy: string | undefined,
  events: readonly HookEvent[],
): string | undefined {
  if (hooksOffBy) return `Hooks are off (${hooksOffBy}), and a cap needs them.`;
  if (isOn(env.CLAUDE_CODE_SKIP_PROMPT_HISTORY)) return 'CLAUDE_CODE_SKIP_PROMPT_HISTORY hides what it spends.';
  return events.some((event) => event.checkpoint === 'step') ? undefined : 'This Claude Code is too old. Upgrade it.';
}

function withoutHooks(cause: string): string {
  return `Hooks are off (${cause}), so the model's window is unknown, the meter misses a rewind until the next reply, and a compaction that Bellows did not start shows only once it is done.`;
}

function otherLimitations({ env, managed }: Configuration): string[] {
  return [
    managed.statusLine &&
      "Your organisation sets the status line, so the model's window is unknown and the meter misses a rewind until the next reply.",
    isOn(env.DISABLE_COMPACT) && 'DISABLE_COMPACT removes the /compact command, so this agent cannot be compacted.',
    isOn(env.CLAUDE_CODE_SKIP_PROMPT_HISTORY) &&
      'CLAUDE_CODE_SKIP_PROMPT_HISTORY turns the transcript off, so spend is not counted and this agent cannot be resumed.',
  ].filter((sentence) => typeof sentence === 'string');
}
