import { Refusal } from '../../app/refusal';
import type { Command, Environment } from './machine';
import { variable } from './variable';

export interface Spawnable {
  readonly file: string;
  readonly args: string[];
  readonly options: {
    readonly cwd: string | undefined;
    readonly env: Environment;
    readonly windowsHide: true;
    readonly windowsVerbatimArguments: boolean;
  };
}

/** A command as the system can start it. Windows runs a `.cmd` shim only through `cmd.exe`. */
export function spawnable(platform: NodeJS.Platform, { file, args, cwd, env }: Command): Spawnable {
  const shim = platform === 'win32' && /\.(cmd|bat)$/i.test(file);
  const options = { cwd, env, windowsHide: true, windowsVerbatimArguments: shim } as const;
  if (!shim) return { file, args: [...args], options };
  if (args.some((arg) => /[\r\n]/.test(arg))) {
    throw new Refusal(`${file} is a batch file, which cannot take an argument with a line break. Put it on one line.`);
  }
  // cmd.exe reads each argument twice: on this line, and again where the shim passes it on.
  const line = [escapeForCmd(file), ...args.map((arg) => escapeForCmd(escapeForCmd(quoteArgument(arg))))].join(' ');
  return { file: variable(platform, env, 'ComSpec') ?? 'cmd.exe', args: ['/d', '/s', '/c', `"${line}"`], options };
}

/** For the C runtime, to which backslashes are special only before a quote. */
function quoteArgument(arg: string): string {
  return `"${arg.replace(/(\\*)("|$)/g, (_, slashes: string, quote: string) => slashes + slashes + (quote && '\\"'))}"`;
}

function escapeForCmd(text: string): string {
  return text.replace(/[()%!^"<>&|;, =]/g, '^$&');
}
