import type { McpServer } from '../shared/launch/mcp-servers';

/** A server's config, and by the name under which each secret goes into it, the variable that holds that secret. */
export interface ServerToAdd {
  readonly name: string;
  readonly config: object;
  readonly secrets: Readonly<Record<string, string>>;
}

/** The plugin adds these once the CLI runs. In a config file, the CLI would paste each secret into JSON unescaped. */
export function serverToAdd(server: McpServer): ServerToAdd {
  const { name } = server;
  if (server.type === 'http') return { name, config: { type: 'remote', url: server.url }, secrets: server.headers };
  const { command, args, env: environment, timeout, variables } = server;
  const secrets = Object.fromEntries(variables.map((variable) => [variable, variable]));
  return { name, config: { type: 'local', command: [command, ...args], environment, timeout }, secrets };
}
