import { z } from 'zod';
import type { LaunchPlan, LaunchRequest } from '../adapter';
import { mcpEntries, secretVariables } from '../shared/launch/mcp-servers';
import { mcpServersJson, ownServersIn } from '../shared/launch/own-mcp-servers';
import { pathsOf } from '../shared/records/paths';
import type { Configuration } from './configuration';
import { managedFolder, statePath } from './locations';

const MANAGED = "Your organisation decides Claude Code's MCP servers, so it is given none of those in Bellows.";

/** Adds servers to the user's own for one launch. One of ours takes the place of one of theirs with its name. */
export async function injectServers(
  request: LaunchRequest,
  configuration: Configuration,
): Promise<Pick<LaunchPlan, 'args' | 'env' | 'limitations'>> {
  const { machine, folder, mcp } = request;
  const { join } = pathsOf(request);
  if (mcp.length === 0) return { args: [], env: {}, limitations: [] };
  // The CLI would refuse to start.
  if (await machine.stat(join(managedFolder(request), 'managed-mcp.json')))
    return { args: [], env: {}, limitations: [MANAGED] };

  const path = join(folder, 'mcp.json');
  await machine.write(path, JSON.stringify({ mcpServers: mcpEntries(mcp) }));
  return { args: ['--mcp-config', path], env: await hideSecrets(request, configuration), limitations: [] };
}

/** The CLI runs this file ahead of each shell command, so that an `env` there shows the model no secret. */
async function hideSecrets(request: LaunchRequest, { env }: Configuration): Promise<LaunchPlan['env']> {
  const secrets = secretVariables(request.mcp);
  if (secrets.length === 0) return {};
  const path = pathsOf(request).join(request.folder, 'shell-environment.sh');
  const theirs = env.CLAUDE_ENV_FILE ? '. "$BELLOWS_OWN_ENV_FILE"\n' : '';
  await request.machine.write(path, `${theirs}unset ${secrets.join(' ')}\n`);
  return { CLAUDE_ENV_FILE: path, ...(env.CLAUDE_ENV_FILE && { BELLOWS_OWN_ENV_FILE: env.CLAUDE_ENV_FILE }) };
}

const byProject = z.record(z.string(), z.object({ mcpServers: z.unknown().optional() })).catch({});

/** The state file has the user's servers for all projects, and for each. */
const tables = (config: Record<string, unknown>): unknown[] => [
  config.mcpServers,
  ...Object.values(byProject.parse(config.projects)).map(({ mcpServers }) => mcpServers),
];

export const ownMcpServers = ownServersIn({ ...mcpServersJson, tables }, (place) => [statePath(place)], ['.mcp.json']);
