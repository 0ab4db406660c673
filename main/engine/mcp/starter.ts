import type { Command } from '../../machines/machine';
import { join } from '../../machines/paths';
import { quote } from '../../machines/remote/shell-text';
import { spawnable } from '../../machines/spawnable';
import { onOwnRuntime } from './resolve';

/**
 * A CLI starts each stdio server through a fixed script, which reads the real command and its variables from one variable
 * of the launch's. So a server's own `OPENAI_API_KEY` or `PATH` reaches neither the CLI nor another server.
 */
export function starter(platform: NodeJS.Platform, hooksFolder: string, variable: string): Command {
  if (platform !== 'win32') return { file: '/bin/sh', args: [join(hooksFolder, 'mcp-server.sh'), variable], env: {} };
  const node = onOwnRuntime(join(hooksFolder, 'mcp-server.cjs'));
  return { ...node, args: [...node.args, variable] };
}

/** The value of that variable. `command.env` is added to what the CLI passes on, less `withheld`. */
export function startingOrder(platform: NodeJS.Platform, command: Command, withheld: readonly string[]): string {
  if (platform === 'win32') return JSON.stringify({ ...spawnable(platform, command), withheld });
  const { file, args, cwd = '.', env } = command;
  return [
    `unset ${withheld.join(' ')}`,
    ...Object.entries(env).map(([name, value]) => `export ${name}=${quote(value)}`),
    `cd ${quote(cwd)} && exec ${[file, ...args].map(quote).join(' ')}`,
  ].join('; ');
}
