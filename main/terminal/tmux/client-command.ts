import type { Command } from '../../machines/machine';

export const SESSION = 'bellows';

/** The line to send once the client is attached, before any command. */
export const ATTACHED = '\n';

/**
 * Turns the end of a client's input, as when the engine or the link goes, into that client's death: the one way of
 * leaving that tmux 3.6 and older always survive. A server that reads the end itself while panes are printing may keep
 * the client for ever and stop reading them, or exit ("not enough data") and take every agent with it. So it reads a
 * pipe that is open both ways, and has no end. Nor does it survive a client that is killed as it introduces itself.
 *
 * The end of its output is the client's death too. A server that cannot write stops reading, so the end of the input
 * would never be reached behind a long paste.
 */
const GUARD = `
input=input-$$ output=output-$$
command -p rm -f $input $output && command -p mkfifo $input $output || exit
{ command -p rm $input $output; command -p cat; kill -KILL $$; } 2>/dev/null <$output &
exec 3<&0 <>$input 4>$input >$output
{ if read -r _; then command -p cat; else command -p sleep 1; fi; kill -KILL $$; } <&3 >&4 2>/dev/null &
exec "$@" 3<&- 4>&-
`;

/** Attaches in control mode to the private server in `folder`, and starts it if need be. */
export function clientCommand(tmux: string, folder: string): Command {
  // Relative paths keep the socket's name short, however long the folder's is.
  const options = ['-u', '-S', 'socket', '-f', 'tmux.conf', '-C'];
  // The first window only holds the session open.
  const attach = ['new-session', '-A', '-s', SESSION, '--', '/bin/cat', '-'];
  return { file: '/bin/sh', args: ['-c', GUARD, 'sh', tmux, ...options, ...attach], cwd: folder, env: {} };
}
