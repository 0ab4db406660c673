import { SECOND } from '../../../app/quantities';
import { Refusal } from '../../../app/refusal';
import type { LaunchPlan, LaunchRequest } from '../adapter';
import { formatArguments, hasOption, opensLocalConversation, override, parseArguments, relaunched } from './arguments';
import { type Config, codexHome, LIMIT_KEY, LIMIT_SCOPE_KEY, readConfig } from './config';
import { type Injection, injectHooks } from './hooks';
import { withKeptChoices } from './kept-choices';
import { injectServers } from './mcp';
import { perVersion } from './per-version';
import { TITLE_ITEMS } from './title';

const HELP_TIMEOUT = 20 * SECOND;

/** Without it, every pane shares one background server, whose turns outlive the pane and see another's environment. */
const NO_DAEMON = '--no-daemon';

/** Near a plan's limit, Codex otherwise offers another model in a dialog, which blocks the queue and compaction. */
const HIDE_NUDGE = ['notice', 'hide_rate_limit_model_nudge'] as const;

const WITHOUT_HOOKS =
  'so Bellows cannot say what a permission request is for, and shows a compaction only once it has ended.';
const NOT_LOCAL =
  'These arguments open no Codex conversation on this machine, so Bellows cannot measure or compact it.';

export async function prepareLaunch(request: LaunchRequest): Promise<LaunchPlan> {
  const { machine, env, resume, relaunch, threshold } = request;
  if (env.CODEX_HOME && !(await machine.stat(codexHome(request)))?.directory) {
    throw new Refusal(`CODEX_HOME names ${env.CODEX_HOME}, which is not a folder. Create it, or unset the variable.`);
  }
  const given = parseArguments(request.args);
  if (!opensLocalConversation(given)) {
    return {
      args: request.args,
      env: {},
      midTurnAt: null,
      hooks: false,
      uncappable: NOT_LOCAL,
      limitations: [NOT_LOCAL],
    };
  }

  const line = resume || relaunch ? relaunched(given, resume?.id ?? null) : given;
  const config = await readConfig(request, line);
  const [help, hooks] = await Promise.all([readHelp(request), injectHooks(request, line, config)]);
  const mcp = injectServers(request.mcp, config);
  const added = [
    ...(help?.includes(NO_DAEMON) && !hasOption(line, NO_DAEMON) ? [NO_DAEMON] : []),
    ...('args' in hooks ? hooks.args : []),
    ...override('tui.terminal_title', JSON.stringify(TITLE_ITEMS)),
    ...(request.ownsIdle && config(...HIDE_NUDGE) === undefined ? override(HIDE_NUDGE.join('.'), 'true') : []),
    ...(threshold === null ? [] : limitArguments(threshold, config)),
    ...mcp.args,
  ];
  return {
    args: formatArguments(await withKeptChoices(request, line, config), added),
    env: {},
    midTurnAt: threshold,
    hooks: 'args' in hooks,
    uncappable: uncappable(hooks),
    limitations: [...('obstacle' in hooks ? [`${hooks.obstacle}, ${WITHOUT_HOOKS}`] : []), ...mcp.limitations],
  };
}

function uncappable(hooks: Injection): string | undefined {
  if ('obstacle' in hooks) return `${hooks.obstacle}, and a cap needs Bellows' hooks.`;
  return hooks.steps ? undefined : 'This Codex is too old. Upgrade it.';
}

function limitArguments(threshold: number, config: Config): string[] {
  const scope = config(LIMIT_SCOPE_KEY) === undefined ? [] : override(LIMIT_SCOPE_KEY, '"total"');
  return [...override(LIMIT_KEY, threshold), ...scope];
}

const readHelp = perVersion(async ({ machine, file, cwd, env }) => {
  const { code, stdout } = await machine.run({ file, args: ['--help'], cwd, env }, HELP_TIMEOUT);
  return code === 0 ? stdout : null;
});
