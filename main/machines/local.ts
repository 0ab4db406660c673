import { type ChildProcessWithoutNullStreams, execFile } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { cp, mkdir, open, readdir, readFile, realpath, rm, stat, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { heldListener } from '../terminal/held-listener';
import { dialogueWith } from './dialogue';
import { findCommand } from './find-command';
import { loginEnvironment } from './login-environment';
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
} from './machine';
import { nullIfMissing } from './missing';
import { processStamp } from './process-table';
import { endProcessTree, processTree } from './process-tree';
import { replaceFile } from './replace-file';
import { spawnApart } from './spawn-apart';
import { spawnable } from './spawnable';
import { watchPath } from './watch-path';

const MAX_OUTPUT_BYTES = 64 * 1024 * 1024;

/** The computer that the engine runs on. */
export class LocalMachine implements Machine {
  readonly platform = process.platform;
  readonly #hostEnv: Environment;
  #loginEnv: Promise<Environment> | undefined;

  constructor(hostEnv: Environment) {
    this.#hostEnv = hostEnv;
  }

  environment(): Promise<Environment> {
    this.#loginEnv ??= loginEnvironment(this.platform, this.#hostEnv);
    return this.#loginEnv;
  }

  which(command: string, env: Environment): Promise<string | null> {
    return findCommand(this.platform, command, env);
  }

  run(command: Command, timeout: number): Promise<{ code: number | null; stdout: string; stderr: string }> {
    const { file, args, options } = spawnable(this.platform, command);
    return new Promise((resolve) => {
      const limits = { timeout, killSignal: 'SIGKILL', maxBuffer: MAX_OUTPUT_BYTES } as const;
      const child = execFile(file, args, { ...options, ...limits }, (error, stdout, stderr) => {
        const code = error ? error.code : 0;
        resolve({ code: typeof code === 'number' ? code : null, stdout, stderr });
      });
      child.stdin?.end();
    });
  }

  converse(command: Command, timeout: number, complain?: (text: string) => void): Dialogue {
    return dialogueWith(this, command, timeout, complain);
  }

  async start(command: Command): Promise<Program> {
    const { file, args, options } = spawnable(this.platform, command);
    const detached = this.platform !== 'win32';
    const child = spawnApart(file, args, { ...options, detached }, 'pipe') as ChildProcessWithoutNullStreams;
    const ended = new Promise<void>((resolve) => child.on('exit', () => resolve()));
    // Its end tells of it.
    child.stdin.on('error', () => undefined);
    await once(child, 'spawn');
    return { pid: child.pid as number, stdin: child.stdin, stdout: child.stdout, stderr: child.stderr, ended };
  }

  async openTerminal(command: Command, size: TerminalSize, listener: TerminalListener): Promise<TerminalProcess> {
    // Loaded here so that `bellows doctor` works where the native module does not.
    const { openPty } = await import('../terminal/pty');
    const held = heldListener(listener);
    const pty = await openPty(spawnable(this.platform, command), size, held);
    return { ...pty, stamp: await processStamp(pty.pid).finally(() => setImmediate(held.release)) };
  }

  processTree(pid: number): Promise<number[]> {
    return processTree(pid);
  }

  processStamp(pid: number): Promise<string | undefined> {
    return processStamp(pid);
  }

  endProcessTree(pid: number): Promise<void> {
    return endProcessTree(pid);
  }

  async stat(path: string): Promise<FileInfo | null> {
    const found = await stat(path).catch(nullIfMissing);
    return found && { directory: found.isDirectory(), size: found.size, modifiedAt: Math.floor(found.mtimeMs) };
  }

  async read(path: string, offset: number, length: number): Promise<Buffer | null> {
    const file = await open(path).catch(nullIfMissing);
    if (!file) return null;
    try {
      const buffer = Buffer.allocUnsafe(Math.max(0, Math.min(length, (await file.stat()).size - offset)));
      return buffer.subarray(0, (await file.read(buffer, 0, buffer.length, offset)).bytesRead);
    } finally {
      await file.close();
    }
  }

  async readText(path: string): Promise<string | null> {
    const bytes = await readFile(path).catch(nullIfMissing);
    return bytes && new TextDecoder().decode(bytes);
  }

  realPath(path: string): Promise<string | null> {
    return realpath(path).catch(nullIfMissing);
  }

  async list(folder: string): Promise<string[]> {
    return (await readdir(folder).catch(nullIfMissing)) ?? [];
  }

  async write(path: string, data: string | Buffer): Promise<void> {
    await this.makeFolder(dirname(path));
    const temporary = `${path}.${randomUUID()}.tmp`;
    try {
      await writeFile(temporary, data, { mode: 0o600, flush: true });
      await replaceFile(this.platform, temporary, path);
    } catch (error) {
      await rm(temporary, { force: true });
      throw error;
    }
  }

  copy(from: string, to: string): Promise<void> {
    return cp(from, to, { recursive: true, preserveTimestamps: true, verbatimSymlinks: true });
  }

  async makeFolder(path: string): Promise<void> {
    await mkdir(path, { recursive: true, mode: 0o700 });
  }

  remove(path: string): Promise<void> {
    return rm(path, { recursive: true, force: true, maxRetries: 3 });
  }

  watch(path: string, changed: () => void): () => void {
    return watchPath(path, changed);
  }
}
