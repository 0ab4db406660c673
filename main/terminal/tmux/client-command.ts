import type { Command } from '../../machines/machine';

export const SESSION = 'bellows';

/** The line to send once the client is attached, before any command. */
export const ATTACHED = '\n';

/**
 * Kills the client when its input or output ends, as when the engine or the link goes. That avoids three faults of
 * tmux 3.6 and older:
 *
 * - A server that reads the end of the input while panes are printing may exit ("not enough data"), and take every agent
 *   with it. So it reads a pipe that is open both ways, and has no end.
 * - One that cannot write keeps the client for ever, and stops reading both the panes and the input.
 * - One whose client is killed as it introduces itself crashes. So a client that was never attached gets a second.
 */
const GUARD = `
pipes=$(command -p mktemp -d /tmp/bellows-XXXXXXXX) && command -p mkfifo $pipes/in $pipes/out || exit
{ command -p rm -r $pipes; command -p cat; kill -KILL $$; } 2>/dev/null <$pipes/out &
exec 3<&0 <>$pipes/in 4>$pipes/in >$pipes/out
{ if read -r _; then command -p cat; else command -p sleep 1; fi; kill -KILL $$; } <&3 >&4 2>/dev/null &
exec "$@" 3<&- 4>&-
`;

/** Rows that full-screen programs redraw grow and are freed over and over. Left on glibc's heap, they fragment it for good. */
const SERVER_ENV = { MALLOC_MMAP_THRESHOLD_: '8192' };

/** Attaches in control mode to the private server in `folder`, and starts it if need be. */
export function clientCommand(tmux: string, folder: string): Command {
  // Relative paths keep the socket's name short, however long the folder's is.
  const options = ['-u', '-S', 'socket', '-f', 'tmux.conf', '-C'];
  // The first window only holds the session open.
  const attach = ['new-session', '-A', '-s', SESSION, '--', '/bin/cat', '-'];
  return { file: '/bin/sh', args: ['-c', GUARD, 'sh', tmux, ...options, ...attach], cwd: folder, env: SERVER_ENV };
}
