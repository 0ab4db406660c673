import { randomUUID } from 'node:crypto';
import { MINUTE, SECOND } from '../../../app/quantities';
import { messageOf } from '../../../app/refusal';
import { coalesced } from '../../one-at-a-time';
import { dialogueWith } from '../dialogue';
import { commandCandidates } from '../find-command';
import { loginArguments, PROFILE_TIMEOUT, parseVariables, withLogin } from '../login-environment';
import type {
  Command,
  Dialogue,
  Environment,
  FileInfo,
  Machine,
  Program,
  TerminalListener,
  TerminalProcess,
  TerminalSize,
} from '../machine';
import { nullIfMissing } from '../missing';
import { endProcessTree, processTree, stampOf } from '../process-tree';
import { parseFileInfo } from './file-info';
import { Link } from './link';
import { Programs } from './programs';
import { Disconnected, type Transport } from './transport';
import { Watches } from './watches';

const PING_EVERY = 5 * SECOND;
/** Small enough that a slow link carries it long before it is taken for dead. */
const WRITE_BYTES = 192 * 1024;
/** For removing or copying a folder. */
const BULK_TIMEOUT = 10 * MINUTE;
/** Set by the way in, and untrue of an agent's own terminal. */
const OF_THE_LINK = /^(SSH_TTY|(SSH|BELLOWS)_ASKPASS.*|ELECTRON_RUN_AS_NODE|TERM|PWD|OLDPWD|SHLVL|_)$/;

interface Connection {
  readonly link: Link;
  readonly programs: Programs;
  inherited: Environment;
  login?: Promise<Environment>;
}

/** Asks a machine the time, on our own clock's terms. */
export type Ping = (ask: () => Promise<number>) => Promise<unknown>;

/**
 * Another computer or a container, which needs only a POSIX shell and the common tools. While it is not connected,
 * whatever needs it fails with `Disconnected`.
 */
export class RemoteMachine implements Machine {
  readonly name: string;
  /** Known once it has been connected. */
  platform: NodeJS.Platform = 'linux';
  readonly #script: string;
  readonly #watches = new Watches(() => void this.#sendWatches().catch(() => undefined));
  readonly #sendWatches = coalesced(async () => void (await this.#request('keep', 'watched', this.#watches.script)));
  #connection: Connection | null = null;
  #link: Link | null = null;

  /** `script` is the text of `shell.sh`. */
  constructor(name: string, script: string) {
    this.name = name;
    this.#script = script;
  }

  get home(): string {
    return this.#connected().inherited.HOME ?? '/';
  }

  /** Gives the signal that aborts, with a `Disconnected`, when this connection ends. */
  async connect(transport: Transport, ping: Ping = (ask) => ask()): Promise<AbortSignal> {
    let programs: Programs | undefined;
    const link = new Link(this.name, transport, this.#script, (name, rest) =>
      name === 'done' ? programs?.finished(rest) : this.#watches.changed(rest),
    );
    this.#link = link;
    const time = async (): Promise<number> => parseFileInfo(`${await link.request('now')}`).modifiedAt;
    try {
      const [system = '', folder = '', variables = ''] = `${await link.request('hello')}`.split('\0');
      await ping(time);
      this.platform = system.toLowerCase() as NodeJS.Platform;
      programs = new Programs(link, folder, this.platform);
      const all = Object.entries(parseVariables(Buffer.from(variables, 'base64').toString()));
      this.#connection = { link, programs, inherited: Object.fromEntries(all.filter(([n]) => !OF_THE_LINK.test(n))) };
      await this.#sendWatches();
    } catch (error) {
      link.cut(
        new Disconnected(`${this.name} lacks a POSIX shell or one of the common tools: ${messageOf(error)}`, 'lasting'),
      );
    }
    link.signal.throwIfAborted();
    const pings = setInterval(() => ping(time).catch(() => undefined), PING_EVERY);
    link.signal.addEventListener('abort', () => clearInterval(pings));
    return link.signal;
  }

  /** A forwarded key agent gets a new socket with each connection, and programs outlive that. They are given `path`. */
  async steadyKeyAgent(path: string): Promise<void> {
    const connection = this.#connected();
    const { SSH_AUTH_SOCK: socket } = connection.inherited;
    if (!socket || socket === path) return;
    await this.#request('ln', '-sf', '--', socket, path);
    connection.inherited = { ...connection.inherited, SSH_AUTH_SOCK: path };
  }

  /** Also ends a connection that is being made. */
  disconnect(reason: Disconnected): void {
    this.#link?.cut(reason);
  }

  async environment(): Promise<Environment> {
    const connection = this.#connected();
    const read = async (): Promise<Environment> => {
      const { inherited: env, programs } = connection;
      const { args, variablesIn } = loginArguments();
      const file = env.SHELL || '/bin/sh';
      const { stdout } = await programs.run({ file, args, env }, PROFILE_TIMEOUT);
      return withLogin(env, variablesIn(stdout) ?? {});
    };
    connection.login ??= read();
    return connection.login;
  }

  async which(command: string, env: Environment): Promise<string | null> {
    return `${await this.#request('runnable', ...commandCandidates(this.platform, command, env))}` || null;
  }

  async run(command: Command, timeout: number): ReturnType<Machine['run']> {
    return this.#connected().programs.run(command, timeout);
  }

  async start(command: Command): Promise<Program> {
    return this.#connected().programs.start(command);
  }

  converse(command: Command, timeout: number, complain?: (text: string) => void): Dialogue {
    return dialogueWith(this, command, timeout, complain);
  }

  async openTerminal(command: Command, size: TerminalSize, listener: TerminalListener): Promise<TerminalProcess> {
    return this.#connected().programs.openTerminal(command, size, listener);
  }

  async processTree(pid: number): Promise<number[]> {
    return processTree(pid, this.#connected().programs);
  }

  async processStamp(pid: number): Promise<string | undefined> {
    return stampOf(pid, this.#connected().programs);
  }

  async endProcessTree(pid: number): Promise<void> {
    return endProcessTree(pid, this.#connected().programs);
  }

  async stat(path: string): Promise<FileInfo | null> {
    const text = await this.#request('describe', path).catch(nullIfMissing);
    return text && parseFileInfo(`${text}`);
  }

  read(path: string, offset: number, length: number): Promise<Buffer | null> {
    // BSD's head refuses a count of 0.
    const count = Math.max(1, Math.min(length, Number.MAX_SAFE_INTEGER));
    const bytes = this.#request('part', path, String(offset + 1), String(count));
    return bytes.then((all) => all.subarray(0, Math.max(0, length)), nullIfMissing);
  }

  async readText(path: string): Promise<string | null> {
    const bytes = await this.#request('whole', path).catch(nullIfMissing);
    return bytes && new TextDecoder().decode(bytes);
  }

  async realPath(path: string): Promise<string | null> {
    const text = await this.#request('resolve', path).catch(nullIfMissing);
    return text && `${text}`.slice(0, -1);
  }

  async list(folder: string): Promise<string[]> {
    return `${(await this.#request('names', folder).catch(nullIfMissing)) ?? ''}`.split('\0').slice(0, -1);
  }

  async write(path: string, data: string | Buffer): Promise<void> {
    const temporary = `${path}.${randomUUID()}.tmp`;
    let rest = Buffer.from(data);
    if (rest.length > WRITE_BYTES) await this.makeFolder(path.replace(/[^/]*$/, ''));
    for (; rest.length > WRITE_BYTES; rest = rest.subarray(WRITE_BYTES)) {
      await this.#request('append', temporary, rest.toString('base64', 0, WRITE_BYTES));
    }
    await this.#request('replace', path, temporary, rest.toString('base64'));
  }

  copy(from: string, to: string): Promise<void> {
    const script = 'if [ -d "$1" ] && [ ! -L "$1" ]; then mkdir -p -- "$2" && set -- "$1/." "$2"; fi';
    return this.#bulk(`mkdir -p -- "\${2%/*}/" && ${script} && cp -RPp -- "$1" "$2"`, from, to);
  }

  async makeFolder(path: string): Promise<void> {
    await this.#request('folder', path);
  }

  /** A folder may take long, which must not hold up other requests. */
  async remove(path: string): Promise<void> {
    await this.#request('discard', path).catch(() => this.#bulk('rm -rf -- "$1"', path));
  }

  watch(path: string, changed: () => void): () => void {
    return this.#watches.add(path, changed);
  }

  async #bulk(script: string, ...args: string[]): Promise<void> {
    const env = this.#connected().inherited;
    const { code, stderr } = await this.run(
      { file: '/bin/sh', args: ['-c', script, 'sh', ...args], env },
      BULK_TIMEOUT,
    );
    if (code !== 0) throw new Error(stderr.trim() || 'It took too long.');
  }

  async #request(...words: string[]): Promise<Buffer> {
    return this.#connected().link.request(...words);
  }

  #connected(): Connection {
    if (!this.#connection) throw new Disconnected(`${this.name} is not connected.`);
    this.#connection.link.signal.throwIfAborted();
    return this.#connection;
  }
}
