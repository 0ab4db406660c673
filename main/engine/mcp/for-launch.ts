import type { AgentRecord } from '../../../app/agent/view';
import { type McpDefinition, mapValues, OWN_SERVER, targetOf } from '../../../app/mcp/definition';
import { hidden, hideKeys } from '../../../app/mcp/hiding';
import { serverSwitch } from '../../../app/mcp/in-force';
import { AGENT_VARIABLE, CALL_TIMEOUT } from '../../../app/mcp/peers';
import { Refusal } from '../../../app/refusal';
import { subjectOf } from '../../../app/settings/resolve';
import type { Place } from '../../agents/adapter';
import type { McpServer } from '../../agents/shared/launch/mcp-servers';
import type { Environment } from '../../machines/machine';
import { RELAY_VARIABLE } from '../../mcp/relay-variable';
import type { Context } from '../context';
import { ownProgram, resolveServer } from './resolve';
import { starter, startingOrder } from './starter';

/** Holds the starting order of a server that has no secret, for the sake of CLIs that can be given no other. */
const OPEN_VARIABLE = 'BELLOWS_MCP_OPEN';

interface Ready {
  readonly name: string;
  readonly server: McpDefinition;
  readonly open: boolean;
}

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
  const { name: far } = context.site;
  const own = isOn(OWN_SERVER) && far === null ? [ownServer(context, record)] : [];
  // For a CLI in whose own config the user has put `bellows mcp`.
  const identity: Environment = own.length > 0 ? { [AGENT_VARIABLE]: record.id } : {};
  const { capabilities, relaysMcpHeaders = false } = kinds.of(record.kind);
  if (!capabilities.mcp) return { names: [], servers: [], env: identity, limitations: [] };

  const wanted = mcp.all.map(({ name }) => name).filter(isOn);
  const ready: Ready[] = [];
  const leftOut = isOn(OWN_SERVER) && far !== null;
  const limitations = leftOut ? [`It cannot direct other agents: Bellows' own MCP server does not run on ${far}.`] : [];
  for (const name of wanted) {
    try {
      const definition = mcp.whole(name);
      const server = await forAnyCli(context, definition, place, relaysMcpHeaders);
      ready.push({ name, server, open: [definition, server].every(hasNothingToHide) });
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      limitations.push(`The MCP server ${name} was left out. ${error.message}`);
    }
  }
  const { servers, env } = splitSecrets(context, ready);
  const names = [...(isOn(OWN_SERVER) ? [OWN_SERVER] : []), ...wanted];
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
async function forAnyCli(
  { host, site }: Context,
  definition: McpDefinition,
  place: Place,
  relaysHeaders: boolean,
): Promise<McpDefinition> {
  const server = await resolveServer(definition, place);
  if (server.type === 'stdio') return server;
  // A variable that was filled in may have been a key, whatever it looks like.
  const keyed = targetOf(definition) !== server.url || hideKeys(server.url) !== server.url;
  if (!keyed && !(relaysHeaders && Object.keys(server.headers).length > 0)) return server;
  if (site.name !== null && relaysHeaders) throw new Refusal(`This CLI would store its key on ${site.name}.`);
  if (site.name !== null)
    throw new Refusal(`Its address holds a key, which would show on ${site.name}. Send it in a header.`);
  const { file, args, env } = ownProgram(host);
  return { type: 'stdio', command: file, args, env: { ...env, [RELAY_VARIABLE]: JSON.stringify(server) } };
}

/** A reference may bring in a key, and a CLI would take any `$` for one of its own references. */
function hasNothingToHide(definition: McpDefinition): boolean {
  const text = JSON.stringify(definition);
  return text === JSON.stringify(hidden(definition)) && !text.includes('$');
}

function splitSecrets(
  { machine: { platform }, hooksFolder }: Context,
  ready: readonly Ready[],
): Pick<LaunchServers, 'servers' | 'env'> {
  const variableAt = (index: number): string => `BELLOWS_MCP_${index + 1}`;
  const all = ready
    .flatMap(({ name, server, open }) => (server.type === 'http' ? Object.keys(server.headers) : open ? [] : name))
    .map((_secret, index) => variableAt(index));
  const secrets = new Map<string, string>();
  const keep = (value: string): string => {
    const variable = variableAt(secrets.size);
    secrets.set(variable, value);
    return variable;
  };
  const servers = ready.map(({ name, server, open }): McpServer => {
    if (server.type === 'http') return { ...server, name, headers: mapValues(server.headers, keep) };
    const order = startingOrder(platform, { ...server, file: server.command }, [OPEN_VARIABLE, ...all]);
    const variable = open ? OPEN_VARIABLE : keep(order);
    const { file: command, args, env } = starter(platform, hooksFolder, variable);
    const given = open ? { env: { ...env, [variable]: order }, variables: [] } : { env, variables: [variable] };
    return { type: 'stdio', name, command, args, ...given };
  });
  return { servers, env: Object.fromEntries(secrets) };
}
