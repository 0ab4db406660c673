import { z } from 'zod';
import { checkDefinition, checkServerName, type McpDefinition, OWN_SERVER } from '../../../app/mcp/definition';
import { hidden, restored } from '../../../app/mcp/hiding';
import { type McpServerView, mcpDefinition } from '../../../app/protocol/mcp';
import { Refusal } from '../../../app/refusal';
import type { Host } from '../host';
import { Document } from '../storage/document';
import type { Secrets } from '../storage/secrets';
import type { Report } from '../storage/stored-file';

const schema = z.object({ servers: z.array(z.object({ name: z.string(), definition: mcpDefinition })).default([]) });

const ownerOf = (name: string): string => `mcp:${name.toLowerCase()}`;

/** The user's MCP servers. `mcp.json` has what a client may see of each, and the secret store has the whole. */
export class McpServers {
  readonly #document: Document<z.infer<typeof schema>>;
  readonly #secrets: Secrets;

  constructor(host: Host, report: Report, secrets: Secrets) {
    this.#document = new Document(host, 'mcp', schema, report);
    this.#secrets = secrets;
  }

  get all(): readonly McpServerView[] {
    return this.#document.value.servers;
  }

  named(name: string): McpServerView | undefined {
    return this.all.find((server) => ownerOf(server.name) === ownerOf(name.trim()));
  }

  find(name: string): McpServerView {
    const server = this.named(name);
    if (server) return server;
    throw new Refusal(`There is no MCP server named "${name}". Run bellows mcp ls to see their names.`);
  }

  /** With its secrets. */
  whole(name: string): McpDefinition {
    const stored = this.#stored(name);
    if (!stored) throw new Refusal('Its secrets are missing from the secret store. Enter them again.');
    return stored;
  }

  save(typed: string, edit: McpDefinition, replace: boolean): void {
    const old = this.named(typed);
    const name = old?.name ?? checkServerName(typed.trim());
    if (name.toLowerCase() === OWN_SERVER) throw new Refusal(`"${name}" is Bellows' own server. Choose another name.`);
    if (old && !replace) throw new Refusal(`An MCP server named "${name}" already exists. Choose another name.`);
    const definition = restored(edit, old && this.#stored(name));
    checkDefinition(definition);
    this.#secrets.set(ownerOf(name), { definition: JSON.stringify(definition) });
    this.#keep(name, [{ name, definition: hidden(definition) }]);
  }

  remove(name: string): void {
    this.#keep(name, []);
    this.#secrets.set(ownerOf(name), {});
  }

  #stored(name: string): McpDefinition | undefined {
    const { definition } = this.#secrets.get(ownerOf(name));
    return definition === undefined ? undefined : JSON.parse(definition);
  }

  #keep(name: string, instead: readonly McpServerView[]): void {
    this.#document.update(({ servers }) => ({
      servers: [...servers.filter((other) => other.name !== name), ...instead].sort((a, b) =>
        a.name.localeCompare(b.name),
      ),
    }));
  }
}
