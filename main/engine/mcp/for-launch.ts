import type { AgentRecord } from '../../../app/agent/view';
import { type McpDefinition, mapValues, OWN_SERVER, targetOf } from '../../../app/mcp/definition';
import { hideKeys } from '../../../app/mcp/hiding';
import { serverSwitch, subjectOf } from '../../../app/mcp/in-force';
import { AGENT_VARIABLE, CALL_TIMEOUT } from '../../../app/mcp/peers';
import { Refusal } from '../../../app/refusal';
import type { Place } from '../../agents/adapter';
import type { McpServer } from '../../agents/mcp-servers';
import type { Environment } from '../../machines/machine';
import { RELAY_VARIABLE } from '../../mcp/relay-variable';
import type { Context } from '../context';
import { ownProgram, resolveServer } from './resolve';
import { starter, startingOrder } from './starter';

export interface LaunchServers {
  /** Those that were on, even if one could not be given. */
  readonly names: readonly string[];
  readonly servers: readonly McpServer[];
  /** Their secrets, for the launch's environment. */
  readonly env: Environment;
  readonly limitations: readonly string[];
}

/** The MCP servers that are on for an agent. One that cannot work is left out, and never keeps the agent from starting. */
export async function serversForLaunch(context: Context, record: AgentRecord, place: Place): Promise<LaunchServers> {
  const { mcp, kinds, settings } = context;
  const isOn = (name: string): boolean => serverSwitch(name, settings.scopes, subjectOf(record)).on;
  const own = isOn(OWN_SERVER) ? [ownServer(context, record)] : [];
  // For a CLI in whose own config the user has put `bellows mcp`.
  const identity: Environment = own.length > 0 ? { [AGENT_VARIABLE]: record.id } : {};
  if (!kinds.of(record.kind).capabilities.mcp) return { names: [], servers: [], env: identity, limitations: [] };

  const wanted = mcp.all.map(({ name }) => name).filter(isOn);
  const resolved = new Map<string, McpDefinition>();
  const limitations: string[] = [];
  for (const name of wanted) {
    try {
      resolved.set(name, await forAnyCli(context, mcp.whole(name), place));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      limitations.push(`The MCP server ${name} was left out. ${error.message}`);
    }
  }
  const { servers, env } = splitSecrets(context, resolved);
  const names = [...own.map(({ name }) => name), ...wanted];
  return { names, servers: [...own, ...servers], env: { ...identity, ...env }, limitations };
}

function ownServer({ host }: Context, { id }: AgentRecord): McpServer {
  const { file, args, env } = ownProgram(host);
  return {
    type: 'stdio',
    name: OWN_SERVER,
    command: file,
    args,
    env: { ...env, BELLOWS_HOME: host.home, [AGENT_VARIABLE]: id },
    variables: [],
    timeout: CALL_TIMEOUT,
  };
}

/** Some CLIs take an address only on their command line, so one that holds a key is reached through our relay. */
async function forAnyCli({ host }: Context, definition: McpDefinition, place: Place): Promise<McpDefinition> {
  const server = await resolveServer(definition, place);
  // A variable that was filled in may have been a key, whatever it looks like.
  if (server.type === 'stdio' || (targetOf(definition) === server.url && hideKeys(server.url) === server.url))
    return server;
  const { file, args, env } = ownProgram(host);
  return { type: 'stdio', command: file, args, env: { ...env, [RELAY_VARIABLE]: JSON.stringify(server) } };
}

function splitSecrets(
  { machine: { platform }, hooksFolder }: Context,
  definitions: ReadonlyMap<string, McpDefinition>,
): Pick<LaunchServers, 'servers' | 'env'> {
  /** A starting order names every one of these variables, so the values are made last. */
  const secrets = new Map<string, () => string>();
  const keep = (value: () => string): string => {
    const variable = `BELLOWS_MCP_${secrets.size + 1}`;
    secrets.set(variable, value);
    return variable;
  };
  const servers = [...definitions].map(([name, server]): McpServer => {
    if (server.type === 'http')
      return { ...server, name, headers: mapValues(server.headers, (value) => keep(() => value)) };
    const variable = keep(() => startingOrder(platform, { ...server, file: server.command }, [...secrets.keys()]));
    const { file, args, env } = starter(platform, hooksFolder, variable);
    return { type: 'stdio', name, command: file, args, env, variables: [variable] };
  });
  return { servers, env: Object.fromEntries([...secrets].map(([variable, value]) => [variable, value()])) };
}
