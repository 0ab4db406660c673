import { OWN_SERVER } from '../../../app/mcp/definition';
import { Refusal } from '../../../app/refusal';
import type { Scope } from '../../../app/settings/resolve';
import type { Parts } from '../handlers/handler';

/** Refuses to turn on servers for one agent or CLI that would never get them. */
export function checkCanTake({ context, roster }: Parts, scope: Scope, names: readonly string[]): void {
  const kind = scope.agent === undefined ? scope.kind : roster.find(scope.agent).record.kind;
  if (kind === undefined) return;
  const { title, chat, capabilities } = context.kinds.of(kind);
  // Any CLI may have `bellows mcp` in its own config.
  const unusable = !capabilities.mcp && names.find((name) => chat || name !== OWN_SERVER);
  if (!unusable) return;
  const remedy = chat ? `Use ${unusable} with a CLI.` : `Put ${unusable} in the CLI's own config, if it has one.`;
  throw new Refusal(`${title} cannot be given MCP servers. ${remedy}`);
}
