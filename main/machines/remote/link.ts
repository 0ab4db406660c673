import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { setMaxListeners } from 'node:events';
import { createInterface } from 'node:readline';
import { SECOND } from '../../../app/quantities';
import { unlessAborted } from '../../unless-aborted';
import { spawnable } from '../spawnable';
import { type Reply, replyParser } from './replies';
import { line } from './shell-text';
import { type ChannelKind, Disconnected, type Transport } from './transport';

/** A link that owes a reply and sends nothing for this many seconds is dead. The far end gives up after twice that. */
const SILENT_SECONDS = 15;
/** Making one may take a jump host, a slow profile or a touch on a key. */
const CONNECT_SECONDS = 60;
const MAX_REPLY_BYTES = 256 * 1024 * 1024;
const COMPLAINT_CHARS = 4000;

const ERROR_CODES = [
  ['ENOENT', /No such file/i],
  ['ENOTDIR', /Not a directory/i],
  ['EISDIR', /Is a directory/i],
] as const;

/** One connection to another machine: the shell that waits there for requests, and the channels that share its fate. */
export class Link {
  readonly transport: Transport;
  readonly #mark = randomUUID();
  readonly #cutting = new AbortController();
  readonly #shell: ChildProcessWithoutNullStreams;
  readonly #waiting: ((reply: Reply | Disconnected) => void)[] = [];
  #complaint = '';
  #secondsLeft = CONNECT_SECONDS;

  /** `script` is `shell.sh`. `event` hears the words of each event that it sends. */
  constructor(name: string, transport: Transport, script: string, event: (what: string, rest: string) => void) {
    this.transport = transport;
    setMaxListeners(0, this.signal);
    const shell = this.open('link', ['sh']);
    this.#shell = shell;

    const parse = replyParser(this.#mark, (reply) => this.#waiting.shift()?.(reply));
    let answered = false;
    shell.stdout.on('data', (chunk: Buffer) => {
      if (answered) this.#secondsLeft = SILENT_SECONDS;
      if (parse(chunk) > MAX_REPLY_BYTES) this.cut(new Disconnected(`${name} sent far more than was asked for.`));
    });
    createInterface({ input: shell.stderr }).on('line', (text) => {
      const [mark, what = '', rest = ''] = /^(\S+) (\S+) (.*)$/s.exec(text)?.slice(1) ?? [];
      if (mark === this.#mark) event(what, rest);
      else this.#complaint = `${this.#complaint}${text}\n`.slice(-COMPLAINT_CHARS);
    });
    shell.on('error', (error) => this.cut(new Disconnected(error.message, 'lasting')));
    transport.cancelled?.addEventListener('abort', () => {
      // Before its question is declined, at which ssh would try an empty password.
      shell.kill('SIGKILL');
      this.cut(transport.cancelled?.reason);
    });
    // A proxy that ssh started may keep its standard error open.
    shell.on('exit', () => setTimeout(async () => this.cut(await transport.explain(this.#complaint)), 20));

    // Counted in ticks, so that time for which this computer slept does not count.
    const watchdog = setInterval(() => {
      if (this.#waiting.length === 0 || transport.asking || --this.#secondsLeft > 0) return;
      this.cut(new Disconnected(`${name} has stopped answering.`));
    }, SECOND);
    this.signal.addEventListener('abort', () => clearInterval(watchdog));

    shell.stdin.write(`mark=${this.#mark}\n${script}\n`);
    // The first reply takes with it whatever the user's profile printed.
    this.request('true').then(
      () => {
        answered = true;
        this.#complaint = '';
      },
      () => undefined,
    );
  }

  /** Aborts, with a `Disconnected` as its reason, before any request fails for that reason. */
  get signal(): AbortSignal {
    return this.#cutting.signal;
  }

  /** Runs a function of `shell.sh`, and gives its output. A failure has a `code`, where Node's would. */
  request(...words: string[]): Promise<Buffer> {
    return new Promise((resolve, reject) => {
      this.signal.throwIfAborted();
      this.#shell.stdin.write(`request ${line(words)}\n`);
      this.#waiting.push((reply) => {
        if (reply instanceof Disconnected) return reject(reply);
        if (reply.code === 0) return resolve(reply.output);
        const code = ERROR_CODES.find(([, pattern]) => pattern.test(reply.complaint))?.[0];
        reject(Object.assign(new Error(reply.complaint || `${words[0]} failed with code ${reply.code}`), { code }));
      });
    });
  }

  /** Starts a channel, which ends when the link does. */
  open(kind: Exclude<ChannelKind, 'terminal'>, argv: readonly string[]): ChildProcessWithoutNullStreams {
    this.signal.throwIfAborted();
    const { file, args, options } = spawnable(process.platform, this.transport.command(kind, argv));
    // In its own session, neither a Ctrl+C meant for us nor our terminal reaches it.
    const child = spawn(file, args, { ...options, detached: process.platform !== 'win32' });
    const end = (): void => {
      child.stdin.end(kind === 'link' ? 'exit\n' : '');
      // Killed at once, a container's client would not pass the end of its input on.
      setTimeout(() => child.kill(), SECOND).unref();
      for (const stream of [child.stdout, child.stderr]) stream.destroy();
    };
    this.signal.addEventListener('abort', end);
    child.on('close', () => this.signal.removeEventListener('abort', end));
    // Its exit tells of it.
    child.stdin.on('error', () => undefined);
    return child;
  }

  /** Settles as `promise` does, unless the link is cut first. */
  unlessCut<T>(promise: Promise<T>): Promise<T> {
    return unlessAborted(this.signal, promise);
  }

  cut(reason: Disconnected): void {
    if (this.signal.aborted) return;
    this.#cutting.abort(reason);
    this.transport.close?.();
    for (const settle of this.#waiting.splice(0)) settle(reason);
  }
}
