import { once } from 'node:events';
import { text as readAll } from 'node:stream/consumers';
import type { Command, Program, TerminalListener, TerminalProcess, TerminalSize } from '../machine';
import { nullIfMissing } from '../missing';
import { PS_ARGUMENTS, parseLinuxTable, parsePsTable } from '../process-table';
import { endProcessTree, type Processes, stampOf } from '../process-tree';
import { spawnable } from '../spawnable';
import type { Link } from './link';
import { quote, scriptFor } from './shell-text';

/** A channel says this before it becomes its program. What comes earlier is the user's profile. */
const ANNOUNCE = `printf 'bellows-pid %s;' $$`;
const ANNOUNCED = /bellows-pid (\d+);(.*)/s;

/** Starts and ends programs over one link. Each is a script in the link's folder, so that no variable is on a command line. */
export class Programs implements Processes {
  readonly #link: Link;
  readonly #folder: string;
  readonly platform: NodeJS.Platform;
  readonly #jobs = new Map<string, (code: number) => void>();
  #count = 0;

  constructor(link: Link, folder: string, platform: NodeJS.Platform) {
    this.#link = link;
    this.#folder = folder;
    this.platform = platform;
  }

  async table(): ReturnType<Processes['table']> {
    // A small image has no ps, and a process may end while it is read.
    if (this.platform === 'linux')
      return parseLinuxTable(`${await this.#link.request('eval', 'cat /proc/[0-9]*/stat || true')}`);
    return parsePsTable(`${await this.#link.request('ps', ...PS_ARGUMENTS)}`);
  }

  async signal(pids: readonly number[], name: NodeJS.Signals): Promise<void> {
    if (pids.length > 0) await this.#link.request('eval', `kill -s ${name.slice(3)} ${pids.join(' ')} || true`);
  }

  /** In the background of the link's own shell: it takes no channel, of which a server allows only a few. */
  async run(command: Command, timeout: number): Promise<{ code: number | null; stdout: string; stderr: string }> {
    const id = String(++this.#count);
    const startable = `[ -x ${quote(command.file)} ] && [ -d ${quote(command.cwd || '/')} ]`;
    // Without its output file, it never started.
    const script = scriptFor(command, `${startable} || { command -p rm "$0.out"; exit; }`);
    const ended = new Promise<number>((resolve) => this.#jobs.set(id, resolve));
    let timer: NodeJS.Timeout | undefined;
    try {
      const pid = Number(await this.#link.request('job', id, script));
      const late = new Promise<null>((resolve) => {
        timer = setTimeout(resolve, timeout, null);
      });
      const code = await this.#link.unlessCut(Promise.race([ended, late]));
      if (code === null) await endProcessTree(pid, this);
      const [stdout, stderr] = await Promise.all(
        ['out', 'err'].map((stream) => this.#link.request('collect', `${id}.${stream}`).catch(nullIfMissing)),
      );
      return { code: stdout ? code : null, stdout: `${stdout ?? ''}`, stderr: `${stderr ?? ''}` };
    } finally {
      clearTimeout(timer);
      this.#jobs.delete(id);
    }
  }

  /** The far shell's word that a job has ended: its id and exit code. */
  finished(event: string): void {
    const [id = '', code] = event.split(' ');
    this.#jobs.get(id)?.(Number(code));
  }

  async start(command: Command): Promise<Program> {
    const script = await this.#keep(scriptFor(command, `echo $$ >"$0.pid"; ${ANNOUNCE}`));
    const child = this.#link.open('pipes', argvOf(script));
    const { stdin, stdout, stderr } = child;
    const exited = once(child, 'exit');
    const announced = new Promise<number>((resolve, reject) => {
      let seen = '';
      const look = (chunk: Buffer): void => {
        seen += chunk.toString('latin1');
        const [, pid, rest] = ANNOUNCED.exec(seen) ?? [];
        if (pid === undefined) return;
        stdout.off('data', look).off('end', fail).pause();
        stdout.unshift(Buffer.from(rest ?? '', 'latin1'));
        resolve(Number(pid));
      };
      const fail = async (): Promise<void> => reject(await this.#failure(await readAll(stderr).catch(() => '')));
      stdout.on('data', look).on('end', fail);
      exited.catch(reject);
    });
    const pid = await this.#link.unlessCut(announced);
    const ended = this.#link.unlessCut(exited).then(() => this.#link.request('discard', `${script}.pid`));
    return { pid, stdin, stdout, stderr, ended: Promise.allSettled([ended]).then(() => undefined) };
  }

  /** It lasts no longer than the link, and its listener hears nothing of an end that the link's loss caused. */
  async openTerminal(command: Command, size: TerminalSize, listener: TerminalListener): Promise<TerminalProcess> {
    const link = this.#link;
    const script = await this.#keep(
      scriptFor(command, `command -p stty cols ${size.cols} rows ${size.rows}; ${ANNOUNCE}`),
    );
    const { openPty } = await import('../../terminal/pty');
    let seen: string | null = '';
    let started: (pid: number | null) => void;
    const announced = new Promise<number | null>((resolve) => {
      started = resolve;
    });
    let ended: () => void;
    const exited = new Promise<void>((resolve) => {
      ended = resolve;
    });
    const client = link.transport.command('terminal', argvOf(script));
    const cut = (): Promise<void> => pty.kill();
    const pty = await openPty(spawnable(process.platform, client), size, {
      redraw: listener.redraw,
      data(text) {
        if (seen === null) return listener.data(text);
        seen += text;
        const [, pid, rest] = ANNOUNCED.exec(seen) ?? [];
        if (pid === undefined) return;
        seen = null;
        started(Number(pid));
        if (rest) listener.data(rest);
      },
      exit(code) {
        link.signal.removeEventListener('abort', cut);
        if (seen !== null) return started(null);
        // ssh ends with the same code for a lost link as for a program that was killed.
        link.request('true').then(
          () => {
            listener.exit(code);
            ended();
          },
          () => undefined,
        );
      },
    });
    link.signal.addEventListener('abort', cut);

    const pid = await link.unlessCut(announced);
    if (pid === null) throw await this.#failure(seen ?? '');
    const kill = async (): Promise<void> => {
      await endProcessTree(pid, this);
      await link.unlessCut(exited);
    };
    return { ...pty, pid, stamp: await stampOf(pid, this), kill };
  }

  async #keep(script: string): Promise<string> {
    const id = String(++this.#count);
    await this.#link.request('keep', id, script);
    return `${this.#folder}/${id}`;
  }

  /** Why a channel ended before its program began: the link's loss, if that was it. */
  async #failure(complaint: string): Promise<unknown> {
    const own = new Error(`No further channel could be opened: ${complaint.trim()}`);
    return this.#link.request('true').then(
      () => own,
      (lost: unknown) => lost,
    );
  }
}

function argvOf(script: string): string[] {
  return ['env', '-i', '/bin/sh', script];
}
