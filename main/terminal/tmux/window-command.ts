import type { Command, TerminalSize } from '../../machines/machine';
import { SESSION } from './client-command';
import { literal, quote } from './syntax';

/** tmux gives these to every pane. Without `TMUX`, an agent's own tmux commands cannot reach our server. */
const ADDED_BY_TMUX = ['TMUX', 'TMUX_PANE', 'TERM_PROGRAM', 'TERM_PROGRAM_VERSION', 'COLORTERM', 'SHELL'];

export const ADDRESS_FORMAT = '"#{pane_id} #{window_id} #{pane_pid} #{window_name}"';

/**
 * The commands that start a program in a new window with exactly its environment, and no value on a command line.
 * `leaking` names the server's own variables.
 */
export function windowCommands(
  name: string,
  { file, args, cwd, env }: Command,
  { cols, rows }: TerminalSize,
  leaking: readonly string[],
): string[] {
  const unset = [...ADDED_BY_TMUX, ...leaking]
    .filter((variable) => !(variable in env))
    .flatMap((variable) => ['-u', variable]);
  // env would take a path with `=` in it for a variable.
  const argv = ['/usr/bin/env', ...unset, ...(file.includes('=') ? ['/usr/bin/nice', '-n', '0'] : []), file, ...args];
  const options = [
    `-t ${SESSION}: -n ${quote(name)} -F ${ADDRESS_FORMAT}`,
    ...(cwd ? [`-c ${quote(literal(cwd))}`] : []),
    ...Object.entries(env).map(([variable, value]) => `-e ${quote(`${variable}=${value}`)}`),
  ];
  return [
    `set-option -t ${SESSION} default-size ${cols}x${rows}`,
    `new-window -dP ${options.join(' ')} -- ${argv.map(quote).join(' ')}`,
  ];
}

/** tmux overwrites a pane's `SHELL` with this option. It refuses a shell that does not exist, and keeps its last. */
export function shellCommand(shell: string): string {
  return `set-option -t ${SESSION} default-shell ${quote(shell)}`;
}
