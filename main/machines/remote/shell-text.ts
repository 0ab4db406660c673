import { Refusal } from '../../../app/refusal';
import type { Command } from '../machine';

/** What a shell sets for itself. */
const SHELL_STATE = 'PWD OLDPWD SHLVL';

/** One word of a POSIX shell line, in which nothing is expanded. */
export function quote(word: string): string {
  if (word.includes('\0')) throw new Refusal('A path, argument or variable cannot hold a NUL character.');
  return `'${word.replaceAll("'", `'\\''`)}'`;
}

export function line(words: readonly string[]): string {
  return words.map(quote).join(' ');
}

/**
 * A script that removes itself, runs `before`, and becomes the command. Started with no variables, it gives the
 * command just its own, less any whose name a shell cannot hold.
 */
export function scriptFor({ file, args, cwd, env }: Command, before = ''): string {
  const variables = Object.entries(env).filter(([name]) => /^[A-Za-z_]\w*$/.test(name));
  return [
    'command -p rm -f "$0"',
    before,
    cwd ? `cd ${quote(cwd)} || exit` : '',
    `unset ${SHELL_STATE}`,
    // bash refuses some names, such as UID.
    ...variables.map(([name, value]) => `command export ${name}=${quote(value)} 2>/dev/null`),
    `exec ${line([file, ...args])}`,
  ].join('\n');
}
