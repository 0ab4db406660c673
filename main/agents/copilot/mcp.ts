import type { LaunchPlan, LaunchRequest } from '../adapter';
import { type McpServer, mcpEntries, secretVariables } from '../shared/launch/mcp-servers';
import { pathsOf } from '../shared/records/paths';

const hasSecret = (server: McpServer): boolean => secretVariables([server]).length > 0;

/**
 * Adds servers to the user's own for one launch. Any variable that Copilot can give a server is in its shell too, where
 * an `env` shows it to the model: `--secret-env-vars` hides it from both.
 */
export async function injectServers(request: LaunchRequest): Promise<Pick<LaunchPlan, 'args' | 'env' | 'limitations'>> {
  const { machine, folder, mcp } = request;
  const given = mcp.filter((server) => !hasSecret(server));
  const path = pathsOf(request).join(folder, 'mcp.json');
  if (given.length > 0) await machine.write(path, JSON.stringify({ mcpServers: mcpEntries(given) }));
  return {
    args: given.length > 0 ? ['--additional-mcp-config', `@${path}`] : [],
    env: Object.fromEntries(secretVariables(mcp).map((variable) => [variable, ''])),
    limitations: mcp
      .filter(hasSecret)
      .map(
        ({ name }) =>
          `Copilot is not given the MCP server ${name}, since its commands could read that server's secret.`,
      ),
  };
}
