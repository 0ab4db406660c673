import { Refusal } from '../../app/refusal';
import type { Command, Environment } from './machine';
import { behindShim, disk } from './npm-shim';
import { variable } from './variable';

/** The longest line that cmd.exe takes. */
const MAX_CMD_LINE = 8191;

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

/** A command as the system can start it. Windows runs a batch file only through `cmd.exe`. */
export function spawnable(platform: NodeJS.Platform, command: Command, files = disk): Spawnable {
  const isBatch = (path: string): boolean => platform === 'win32' && /\.(cmd|bat)$/i.test(path);
  const { file, args, cwd, env } = (isBatch(command.file) && behindShim(command, files)) || command;
  const shim = isBatch(file);
  const options = { cwd, env, windowsHide: true, windowsVerbatimArguments: shim } as const;
  if (!shim) return { file, args: [...args], options };
  if (args.some((arg) => /[\r\n]/.test(arg))) {
    throw new Refusal(`${file} is a batch file, which cannot take an argument with a line break. Put it on one line.`);
  }
  // cmd.exe reads each argument twice: on this line, and again where the shim passes it on.
  const line = [escapeForCmd(file), ...args.map((arg) => escapeForCmd(escapeForCmd(quoteArgument(arg))))].join(' ');
  if (line.length > MAX_CMD_LINE) {
    throw new Refusal(`${file} is a batch file, and its arguments are too long for cmd.exe. Shorten them.`);
  }
  return { file: variable(platform, env, 'ComSpec') ?? 'cmd.exe', args: ['/d', '/s', '/c', `"${line}"`], options };
}

/** For the C runtime, to which backslashes are special only before a quote. */
function quoteArgument(arg: string): string {
  return `"${arg.replace(/(\\*)("|$)/g, (_, slashes: string, quote: string) => slashes + slashes + (quote && '\\"'))}"`;
}

function escapeForCmd(text: string): string {
  return text.replace(/[()%!^"<>&|;, =]/g, '^$&');
}
