import { SECOND } from '../../../app/quantities';
import type { LaunchPlan, LaunchRequest } from '../adapter';
import { HOOKLESS } from '../shared/launch/hookless';
import { type McpServer, secretVariables } from '../shared/launch/mcp-servers';
import { optionValue } from '../shared/launch/option-value';
import { withoutOpeners } from '../shared/launch/without-openers';
import { pathsOf } from '../shared/records/paths';
import { type Config, readConfig } from './config';

const GRAMMAR = {
  switches: `--always-approve -c --continue --debug --disable-web-search --fork-session --fullscreen --minimal
    --no-alt-screen --no-plan --no-subagents --oauth --restore-code --verbatim`.split(/\s+/),
  openers:
    '-c --continue -r --resume -s --session-id --fork-session --restore-code -w --worktree --worktree-ref --ref'.split(
      ' ',
    ),
};

const LIMIT_VARIABLE = 'GROK_AUTO_COMPACT_THRESHOLD_PERCENT';
/** Where Grok compacts its own models when it is left alone. */
const USUAL_PERCENT = 80;

const OWN_AGENT =
  'It is given none of the MCP servers in Bellows: they would replace the agent definition that you chose for Grok.';

const OWN_OVERLAY =
  'With your own GROK_CONFIG or GROK_CONFIG_PATH, its commands inherit the secrets of the MCP servers in Bellows, unless you exclude BELLOWS_MCP_* in shell_environment_policy.';

export async function prepare(request: LaunchRequest): Promise<LaunchPlan> {
  const { machine, folder, args, resume, relaunch, mcp } = request;
  const config = await readConfig(request);
  const limit = midTurnLimit(request, config);
  const ownAgent = config.namesAgent || optionValue(args, '--agent', '--no-plan') !== undefined;
  const definition = mcp.length > 0 && !ownAgent ? pathsOf(request).join(folder, 'agent.md') : null;
  if (definition) await machine.write(definition, definitionWith(mcp));
  const own = relaunch || resume ? withoutOpeners(args, GRAMMAR) : args;
  const hidden = hideSecrets(request, config);
  return {
    ...HOOKLESS,
    args: [...(resume ? ['--resume', resume.id] : []), ...(definition ? ['--agent', definition] : []), ...own],
    env: { ...hidden.env, ...(limit && { [LIMIT_VARIABLE]: String(limit.percent) }) },
    midTurnAt: limit?.at ?? null,
    limitations: [...(mcp.length > 0 && ownAgent ? [OWN_AGENT] : []), ...hidden.limitations],
  };
}

/** So that an `env` shows the model no secret. Grok takes one overlay, whose list replaces that in its files. */
function hideSecrets({ mcp, env }: LaunchRequest, { excluded }: Config): Pick<LaunchPlan, 'env' | 'limitations'> {
  const secrets = secretVariables(mcp);
  if (secrets.length === 0) return { env: {}, limitations: [] };
  if (env.GROK_CONFIG || env.GROK_CONFIG_PATH) return { env: {}, limitations: [OWN_OVERLAY] };
  const overlay = { shell_environment_policy: { exclude: [...excluded, ...secrets] } };
  return { env: { GROK_CONFIG: JSON.stringify(overlay) }, limitations: [] };
}

/** A whole percentage of whichever window is in use. Taken of the smallest, it compacts no model too soon. */
function midTurnLimit({ threshold, env }: LaunchRequest, config: Config): { percent: number; at: number } | null {
  if (threshold === null || config.setsLimit || env[LIMIT_VARIABLE]) return null;
  const percent = Math.ceil((threshold * 100) / config.smallestWindow);
  return percent < USUAL_PERCENT ? { percent, at: Math.ceil((config.smallestWindow * percent) / 100) } : null;
}

/**
 * Only an agent definition adds servers to one launch. Grok saves it with the conversation and fills in no variable, so
 * secrets reach a server only as part of the environment that it inherits.
 */
function definitionWith(servers: readonly McpServer[]): string {
  const mcpServers = servers.map((server) => {
    if (server.type === 'http') return { [server.name]: { type: 'http', url: server.url } };
    const { name, command, args, env, timeout } = server;
    return { [name]: { command, args, env, tool_timeout_sec: timeout && timeout / SECOND } };
  });
  return `---\n${JSON.stringify({ name: 'bellows', description: 'Grok, with MCP servers.', mcpServers })}\n---\n`;
}
