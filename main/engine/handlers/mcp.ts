import { type McpDefinition, OWN_SERVER } from '../../../app/mcp/definition';
import { serverSwitch } from '../../../app/mcp/in-force';
import { withSwitch } from '../../../app/mcp/switches';
import { placeOfProject } from '../../../app/projects';
import { Refusal } from '../../../app/refusal';
import { type Scope, sameScope } from '../../../app/settings/resolve';
import { projectOf, resolveFolder } from '../../machines/folders';
import { placeAs } from '../accounts/place';
import { checkCanTake } from '../mcp/can-take';
import { type FoundServer, findServers } from '../mcp/find';
import { ownProgram, resolveServer } from '../mcp/resolve';
import type { Handlers, Parts } from './handler';
import { scopeNamed } from './settings';

export function mcpHandlers(parts: Parts): Handlers<'mcp'> {
  const { context, workspace, audience } = parts;
  const { machine, mcp, settings } = context;
  const showServers = (): void => audience.patch({ mcpServers: mcp.all, settings: settings.scopes });
  const projectsHere = (): string[] => workspace.value.projects.filter((project) => !placeOfProject(project).machine);

  function flip(scope: Scope, name: string, on: boolean | null): void {
    const text = settings.scopes.find((other) => sameScope(other, scope))?.values['mcp.servers'];
    settings.set(scope, 'mcp.servers', withSwitch(text, name, on));
  }

  async function find(folder: string | undefined): Promise<FoundServer[]> {
    const asked = folder === undefined ? [] : [await projectOf(machine, await resolveFolder(machine, folder))];
    return findServers(context, [...new Set([...asked, ...projectsHere()])]);
  }

  function definitionOf(name: string): McpDefinition {
    if (knownName(parts, name) !== OWN_SERVER) return mcp.whole(knownName(parts, name));
    const { file, args, env } = ownProgram(context.host);
    return { type: 'stdio', command: file, args, env };
  }

  return {
    'mcp.save'({ name, definition, replace = false }) {
      mcp.save(name, definition, replace);
      showServers();
    },
    'mcp.remove'(params) {
      const { name } = mcp.find(params.name);
      // A later server of this name must not find itself turned on.
      for (const { values, ...scope } of settings.scopes) if (values['mcp.servers']) flip(scope, name, null);
      mcp.remove(name);
      showServers();
    },
    async 'mcp.test'({ name, folder }, { gone }) {
      const isOnIn = (project: string): boolean => serverSwitch(name, settings.scopes, { project }).on;
      const cwd = await resolveFolder(machine, folder ?? projectsHere().find(isOnIn) ?? '~');
      const place = await placeAs(context, undefined, cwd);
      const server = await resolveServer(definitionOf(name), place);
      const { listTools } = await import('../../mcp/list-tools');
      return listTools(server, place, gone);
    },
    async 'mcp.switch'(params) {
      const scope = await scopeNamed(parts, params.scope);
      const name = knownName(parts, params.name);
      if (params.on) checkCanTake(parts, scope, [name]);
      flip(scope, name, params.on);
      showServers();
    },
    'mcp.find': async ({ folder }) => (await find(folder)).map(({ view }) => view),
    async 'mcp.import'({ id, name, folder }) {
      const found = (await find(folder)).find(({ view }) => view.id === id);
      if (!found) throw new Refusal('That server has changed or gone since it was listed. Look again.');
      if (!found.definition) throw new Refusal(`${found.view.name} cannot be imported. ${found.view.obstacle}`);
      mcp.save(name ?? found.view.name, found.definition, false);
      showServers();
    },
  };
}

function knownName({ context }: Parts, name: string): string {
  return name.trim().toLowerCase() === OWN_SERVER ? OWN_SERVER : context.mcp.find(name).name;
}

/** The settings of a new agent that is to have these servers. */
export function withServersOn(parts: Parts, kind: string, names: readonly string[] = []): { 'mcp.servers'?: string } {
  const known = names.map((name) => knownName(parts, name));
  checkCanTake(parts, { kind }, known);
  return known.length === 0 ? {} : { 'mcp.servers': known.join(', ') };
}
