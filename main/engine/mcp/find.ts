import { createHmac, randomBytes } from 'node:crypto';
import { checkDefinition, type McpDefinition, OWN_SERVER, referencesOf, targetOf } from '../../../app/mcp/definition';
import { hidden } from '../../../app/mcp/hiding';
import type { FoundServerView } from '../../../app/protocol/mcp';
import { messageOf } from '../../../app/refusal';
import type { OwnServer } from '../../agents/shared/launch/own-mcp-servers';
import { placeAs } from '../accounts/place';
import type { Context } from '../context';

/** An id stands for a definition with its secrets, and must not help to guess them. */
const ID_KEY = randomBytes(32);

export interface FoundServer {
  readonly view: FoundServerView;
  readonly definition: McpDefinition | null;
}

/** The servers in the configs of every account of every CLI, and in `projects`. Each is listed once. */
export async function findServers(context: Context, projects: readonly string[]): Promise<FoundServer[]> {
  const reads = context.kinds.all.flatMap(({ kind, ownMcpServers }) => {
    if (!ownMcpServers) return [];
    const accounts = context.accounts.ofKind(kind);
    return (accounts.length > 0 ? accounts : [undefined]).map(async (account) =>
      ownMcpServers(await placeAs(context, account, context.host.home), projects),
    );
  });
  const found = (await Promise.all(reads)).flat().map((server) => describe(context, server));
  return [...new Map(found.map((server) => [server.view.id, server])).values()];
}

function describe({ mcp }: Context, own: OwnServer): FoundServer {
  const { file, inProject, definition } = own;
  const name = usableName(own.name);
  const id = createHmac('sha256', ID_KEY).update(JSON.stringify(own)).digest('hex');
  if (typeof definition === 'string')
    return { view: { id, name: own.name, file, inProject, target: '', obstacle: definition }, definition: null };
  // What came with a project is no secret of the user's, who must see all of it to judge it.
  const target = inProject ? inFull(definition) : targetOf(hidden(definition));
  const taken = name.toLowerCase() === OWN_SERVER || mcp.named(name) ? 'Bellows has a server of this name.' : null;
  return { view: { id, name, file, inProject, target, obstacle: faultOf(definition) ?? taken }, definition };
}

/** Variables are named too, since one such as NODE_OPTIONS runs code. Their values may be the user's keys. */
function inFull(definition: McpDefinition): string {
  const stdio = definition.type === 'stdio';
  const notes = Object.entries({
    'runs in': stdio && definition.cwd ? [definition.cwd] : [],
    sets: Object.keys(stdio ? definition.env : definition.headers),
    reads: referencesOf(definition),
  }).flatMap(([verb, names]) => (names.length > 0 ? `  (${verb} ${names.join(', ')})` : []));
  return targetOf(definition) + notes.join('');
}

function usableName(name: string): string {
  return (
    name
      .replace(/^[^A-Za-z0-9]+/, '')
      .replace(/[^\w-]+/g, '-')
      .slice(0, 40) || 'server'
  );
}

function faultOf(definition: McpDefinition): string | null {
  try {
    checkDefinition(definition);
    return null;
  } catch (error) {
    return messageOf(error);
  }
}
