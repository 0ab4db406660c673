import { checkDefinition, expanded, isAddress, type McpDefinition } from '../../../app/mcp/definition';
import { Refusal } from '../../../app/refusal';
import type { Place } from '../../agents/adapter';
import type { Command } from '../../machines/machine';
import { join, resolve } from '../../machines/paths';
import { expandHome, homeFolder, variable } from '../../machines/variable';
import { lasting } from '../../transport/app-image';
import type { Host } from '../host';

/** `definition` as it would run in `place`: its references filled in, and its program found. */
export async function resolveServer(definition: McpDefinition, { machine, cwd, env }: Place): Promise<McpDefinition> {
  const server = expanded(definition, (name) => variable(machine.platform, env, name));
  checkDefinition(server);
  if (server.type === 'http') {
    if (isAddress(server.url) && canParse(server.url))
      return { ...server, headers: Object.fromEntries(Object.entries(server.headers).filter(([, value]) => value)) };
    throw new Refusal('Its address is not a valid one. Correct it.');
  }
  const inHome = (path: string): string => expandHome(path, homeFolder(machine.platform, env) ?? '~');
  const folder = resolve(cwd, inHome(server.cwd ?? '.'));
  const named = /[\\/]/.test(server.command) ? resolve(folder, inHome(server.command)) : server.command;
  const command = await machine.which(named, { ...env, ...server.env });
  if (!command) throw new Refusal(`Its command, ${named}, was not found. Install it, or give its full path.`);
  return { ...server, command, cwd: folder };
}

/** `URL.canParse` is newer than Electron 25. */
function canParse(url: string): boolean {
  try {
    return Boolean(new URL(url));
  } catch {
    return false;
  }
}

/** Runs `main/mcp` on the engine's own runtime, since a desktop app's user may have no Node. */
export function ownProgram({ resources }: Host): Command {
  // A packaged app keeps it outside its archive, as it does `resources`.
  return lasting(onOwnRuntime(join(resources, '..', 'dist', 'mcp', 'server.js')), process.env);
}

export function onOwnRuntime(script: string): Command {
  return {
    file: process.execPath,
    args: [script],
    env: process.versions.electron ? { ELECTRON_RUN_AS_NODE: '1' } : {},
  };
}
