import type { Environment } from '../../../machines/machine';

/**
 * An MCP server as a CLI is told of it. Nothing here is secret, so it may go in a file or on a command line. The
 * secrets are in the launch's environment, under variables of their own that are only named here.
 */
export type McpServer = StdioServer | HttpServer;

interface StdioServer {
  readonly type: 'stdio';
  /** Letters, digits, `_` and `-`. */
  readonly name: string;
  readonly command: string;
  readonly args: readonly string[];
  readonly env: Environment;
  /** The launch's variables that the CLI must pass on to it, under the same names. */
  readonly variables: readonly string[];
  /** In milliseconds: how long the CLI must let one call of a tool run. */
  readonly timeout?: number;
}

interface HttpServer {
  readonly type: 'http';
  readonly name: string;
  readonly url: string;
  /** By header, the launch's variable that holds its value. */
  readonly headers: Readonly<Record<string, string>>;
}

/** The launch's variables that hold these servers' secrets, which the agent's own commands have no use for. */
export function secretVariables(servers: readonly McpServer[]): string[] {
  return servers.flatMap((server) => (server.type === 'stdio' ? server.variables : Object.values(server.headers)));
}

/** A server in the form that most CLIs take under `mcpServers`. */
export type McpEntry =
  | { type: 'stdio'; command: string; args: readonly string[]; env: Environment; timeout?: number }
  | { type: 'http'; url: string; headers: Environment };

/** By name. `refer` gives the text that this CLI replaces with a variable's value. */
export function mcpEntries(
  servers: readonly McpServer[],
  refer = (variable: string): string => `\${${variable}}`,
): Record<string, McpEntry> {
  const entry = (server: McpServer): McpEntry => {
    if (server.type === 'http') {
      const headers = Object.entries(server.headers).map(([header, variable]) => [header, refer(variable)]);
      return { type: 'http', url: server.url, headers: Object.fromEntries(headers) };
    }
    const { type, command, args, env, variables, timeout } = server;
    const passed = Object.fromEntries(variables.map((variable) => [variable, refer(variable)]));
    return { type, command, args, env: { ...env, ...passed }, timeout };
  };
  return Object.fromEntries(servers.map((server) => [server.name, entry(server)]));
}
