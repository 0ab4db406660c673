import { existsSync, readFileSync } from 'node:fs';
import { win32 } from 'node:path';
import { commandCandidates } from './find-command';
import type { Command } from './machine';

/** The last line of npm's shim: Node and its switches, or nothing; then the program, from the shim's own folder. */
const START = /(?:^|"%_prog%" ((?:--[\w=-]+ ?)*) )"%dp0%\\([^"%]+)" +%\*\s*$/m;

export interface Disk {
  exists(path: string): boolean;
  read(path: string): string;
}

export const disk: Disk = { exists: existsSync, read: (path) => readFileSync(path, 'utf8') };

/**
 * What a `.cmd` shim written by npm would start. Undefined for any other batch file. Going round cmd.exe lifts its limits
 * on a line's length and on line breaks, and makes the terminal's pid the CLI's own, by which a CLI names its files.
 */
export function behindShim(command: Command, { exists, read }: Disk): Command | undefined {
  const text = exists(command.file) ? read(command.file) : '';
  const [, switches, target] = START.exec(text) ?? [];
  // With `@SET`, the shim gives its program variables.
  if (!target || text.includes('@SET ')) return undefined;
  const folder = win32.dirname(command.file);
  const program = win32.join(folder, target);
  if (switches === undefined) return /\.exe$/i.test(program) ? { ...command, file: program } : undefined;
  if (!text.includes('SET "_prog=node"')) return undefined;
  const file = [win32.join(folder, 'node.exe'), ...commandCandidates('win32', 'node.exe', command.env)].find(exists);
  return file
    ? { ...command, file, args: [...switches.split(' ').filter(Boolean), program, ...command.args] }
    : undefined;
}
