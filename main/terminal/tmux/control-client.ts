import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { type ControlEvents, controlParser } from './control-parser';

export const SESSION = 'bellows';

export interface TmuxSetup {
  /** The tmux program. */
  readonly file: string;
  /** As `3.3`, without its letter. */
  readonly version: number;
  /** Owner-only. It holds the socket and `tmux.conf`. */
  readonly folder: string;
}

interface Request {
  readonly count: number;
  readonly replies: string[][];
  done(result: string[][] | Error): void;
}

/** One `tmux -C` on our private server, which it starts if need be. Commands go on its standard input, unseen by `ps`. */
export class ControlClient {
  /** Resolves when the client has gone, for whatever reason. */
  readonly closed: Promise<void>;
  readonly #child: ChildProcessWithoutNullStreams;
  readonly #requests: Request[] = [];
  #failure: Error | null = null;

  constructor({ file, folder }: TmuxSetup, events: Omit<ControlEvents, 'reply'>) {
    // Relative paths keep the socket's name short, however long the folder's is. The first window only holds the session open.
    const args = [
      '-u',
      '-S',
      'socket',
      '-f',
      'tmux.conf',
      '-C',
      'new-session',
      '-A',
      '-s',
      SESSION,
      '--',
      '/bin/cat',
      '-',
    ];
    // In its own session, a Ctrl+C meant for the engine does not reach it.
    this.#child = spawn(file, args, { cwd: folder, env: {}, detached: true });
    let complaint = '';
    const complain = (error: Error | Buffer): void => {
      complaint ||= error instanceof Error ? error.message : error.toString().trim();
    };
    this.#child.on('error', complain).stdin.on('error', complain);
    this.#child.stderr.on('data', complain);
    // A running server may read a command before it has attached this client, and then refuses any that concerns it.
    this.#child.stdin.cork();
    const parse = controlParser({
      output: events.output,
      reply: (lines, ok) => this.#reply(lines, ok),
      notification: (words) =>
        words[0] === '%session-changed' ? this.#child.stdin.uncork() : events.notification(words),
    });
    this.#child.stdout.on('data', parse);

    this.closed = new Promise((resolve) => {
      const gone = (): void => {
        this.#failure ??= new Error(`tmux has ended${complaint && `: ${complaint}`}`);
        for (const request of this.#requests.splice(0)) request.done(this.#failure);
        // The server holds the other ends of these, and would otherwise keep a killed client for ever.
        this.#child.stdin.destroy();
        this.#child.stdout.destroy();
        resolve();
      };
      this.#child.on('exit', () => setImmediate(gone)).on('close', gone);
    });
  }

  /**
   * Runs commands with no pane read between them, stopping at the first that fails. `done` is called in the order of the
   * stream: after all output from before the commands, and before any from after.
   */
  send(commands: readonly string[], done: Request['done']): void {
    if (this.#failure) {
      done(this.#failure);
      return;
    }
    // The branch that an `if-shell` takes has a reply of its own.
    const count = commands.length + commands.filter((command) => command.startsWith('if-shell')).length;
    this.#requests.push({ count, replies: [], done });
    this.#child.stdin.write(`${commands.join(' ; ')}\n`);
  }

  /** The lines that each command printed. */
  run(...commands: string[]): Promise<string[][]> {
    return new Promise((resolve, reject) =>
      this.send(commands, (result) => (result instanceof Error ? reject(result) : resolve(result))),
    );
  }

  /** For commands whose only way to fail is that their pane has gone, which its exit will tell. */
  tell(...commands: string[]): void {
    this.#child.stdin.cork();
    for (const command of commands) this.send([command], () => undefined);
    this.#child.stdin.uncork();
  }

  /** Detaches, once what has been sent is done. */
  close(): Promise<void> {
    this.send(['display-message -p ""'], () => this.#child.stdin.end());
    return this.closed;
  }

  #reply(lines: string[], ok: boolean): void {
    const request = this.#requests[0];
    if (!request || (ok && request.replies.push(lines) < request.count)) return;
    this.#requests.shift();
    request.done(ok ? request.replies : new Error(`tmux: ${lines.join(' ')}`));
  }
}
