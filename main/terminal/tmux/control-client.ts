import { PassThrough } from 'node:stream';
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Machine, Program } from '../../machines/machine';
import { ATTACHED, clientCommand } from './client-command';
import { type ControlEvents, controlParser } from './control-parser';

export interface TmuxSetup {
  readonly machine: Machine;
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
  /** Holds commands until the client is attached. */
  readonly #input = new PassThrough();
  readonly #requests: Request[] = [];
  #failure: Error | null = null;

  constructor({ machine, file, folder }: TmuxSetup, events: Omit<ControlEvents, 'reply'>) {
    this.#input.write(ATTACHED);
    this.closed = machine
      .start(clientCommand(file, folder))
      .then((program) => this.#listen(program, events))
      .catch((error: Error) => error)
      .then((failure) => {
        this.#failure = failure;
        for (const request of this.#requests.splice(0)) request.done(failure);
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
    this.#expect(commands, done);
    this.#input.write(`${commands.join(' ; ')}\n`);
  }

  /** The lines that each command printed. */
  run(...commands: string[]): Promise<string[][]> {
    return new Promise((resolve, reject) =>
      this.send(commands, (result) => (result instanceof Error ? reject(result) : resolve(result))),
    );
  }

  /** For commands whose only way to fail is that their pane has gone, which its exit will tell. */
  tell(...commands: string[]): void {
    if (this.#failure) return;
    for (const command of commands) this.#expect([command], () => undefined);
    this.#input.write(commands.map((command) => `${command}\n`).join(''));
  }

  /** Detaches, once what has been sent is done. */
  close(): Promise<void> {
    this.send(['display-message -p ""'], () => this.#input.end());
    return this.closed;
  }

  /** Resolves with why it ended. */
  async #listen({ stdin, stdout, stderr, ended }: Program, events: Omit<ControlEvents, 'reply'>): Promise<Error> {
    let complaint = '';
    stderr.on('data', (text: Buffer) => {
      complaint ||= text.toString().trim();
    });
    const parse = controlParser({
      output: events.output,
      reply: (lines, ok) => this.#reply(lines, ok),
      // A running server may read a command before it has attached this client, and then refuses any that concerns it.
      notification: (words) => (words[0] === '%session-changed' ? this.#input.pipe(stdin) : events.notification(words)),
    });
    stdout.on('data', parse).resume();
    await ended;
    await nextTurn();
    stdin.destroy();
    stdout.destroy();
    return new Error(`tmux has ended${complaint && `: ${complaint}`}`);
  }

  #expect(commands: readonly string[], done: Request['done']): void {
    // The branch that an `if-shell` takes has a reply of its own.
    const count = commands.length + commands.filter((command) => command.startsWith('if-shell')).length;
    this.#requests.push({ count, replies: [], done });
  }

  #reply(lines: string[], ok: boolean): void {
    const request = this.#requests[0];
    if (!request || (ok && request.replies.push(lines) < request.count)) return;
    this.#requests.shift();
    request.done(ok ? request.replies : new Error(`tmux: ${lines.join(' ')}`));
  }
}
