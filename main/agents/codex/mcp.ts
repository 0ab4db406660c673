import { z } from 'zod';
import { mapValues } from '../../../app/mcp/definition';
import { SECOND } from '../../../app/quantities';
import type { LaunchPlan } from '../adapter';
import { type McpServer, secretVariables } from '../shared/launch/mcp-servers';
import { bearer, type ConfigFormat, ownServersIn, stdioEntry, textValues } from '../shared/launch/own-mcp-servers';
import { parseToml } from '../shared/records/toml';
import { override } from './arguments';
import { type Config, codexHome } from './config';

/** Adds servers to the user's own for one launch. Codex would blend two of one name, so there the user's stands. */
export function injectServers(servers: readonly McpServer[], config: Config): Pick<LaunchPlan, 'args' | 'limitations'> {
  const isTaken = ({ name }: McpServer): boolean => config('mcp_servers', name) !== undefined;
  return {
    args: [
      ...servers.flatMap((server) => (isTaken(server) ? [] : override(`mcp_servers.${server.name}`, table(server)))),
      // An `env` in the agent's shell would otherwise show them to the model.
      ...secretVariables(servers).flatMap((variable) => override(`shell_environment_policy.set.${variable}`, '""')),
    ],
    limitations: servers
      .filter(isTaken)
      .map(({ name }) => `Codex's own config has an MCP server named ${name}, so it is not given the one in Bellows.`),
  };
}

function table(server: McpServer): string {
  if (server.type === 'http') return inline({ url: server.url, env_http_headers: server.headers });
  const { command, args, env, variables, timeout } = server;
  return inline({ command, args, env, env_vars: variables, ...(timeout && { tool_timeout_sec: timeout / SECOND }) });
}

/** TOML on one line. Its strings, numbers and lists of them are written as JSON's are. */
function inline(value: unknown): string {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return JSON.stringify(value);
  const pairs = Object.entries(value).map(([key, inner]) => `${JSON.stringify(key)}=${inline(inner)}`);
  return `{${pairs.join(',')}}`;
}

const format: ConfigFormat = {
  parse: parseToml,
  tables: (config) => [config.mcp_servers],
  entry: z.union([
    stdioEntry.extend({ env_vars: z.array(z.string()).default([]) }).transform(({ env_vars, env, ...entry }) => ({
      type: 'stdio' as const,
      ...entry,
      env: { ...Object.fromEntries(env_vars.map((name) => [name, `\${${name}:-}`])), ...env },
    })),
    z
      .object({
        url: z.string(),
        http_headers: textValues,
        env_http_headers: textValues,
        bearer_token_env_var: z.string().optional(),
      })
      .transform(({ url, http_headers, env_http_headers, bearer_token_env_var: token }) => ({
        type: 'http' as const,
        url,
        headers: {
          ...http_headers,
          ...mapValues(env_http_headers, (name) => `\${${name}:-}`),
          ...bearer(token),
        },
      })),
  ]),
};

export const ownMcpServers = ownServersIn(format, (place) => [codexHome(place, 'config.toml')], ['.codex/config.toml']);
