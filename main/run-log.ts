import { appendFileSync, renameSync, statSync } from 'node:fs';
import { release } from 'node:os';
import { join } from 'node:path';
import { describeFault } from '../app/fault';
import { version } from '../package.json';
import { appFolder } from './transport/installation';

/** Thousands of lines, and still small enough to attach to a report. */
export const MAX_LOG_BYTES = 256 * 1024;

export const logPath = (home: string): string => join(home, 'bellows.log');

/** Starts, exits and unexpected errors, for a bug report. Several processes may write to it at once. */
export class RunLog {
  readonly path: string;
  readonly #host: string;
  #last = '';

  constructor(home: string, host: 'desktop' | 'serve') {
    this.path = logPath(home);
    this.#host = host;
  }

  /** Notes this process's start, and from now on what it fails to catch, and its exit. */
  followProcess(): void {
    const { platform, arch, versions } = process;
    const runtime = versions.electron ? `Electron ${versions.electron}` : `Node ${versions.node}`;
    this.note(`Bellows ${version} started, in ${runtime} on ${platform} ${release()} ${arch}`);
    process.on('uncaughtExceptionMonitor', (error) => this.fault('uncaught', error));
    process.on('exit', (code) => this.note(`exited with ${code}`));
  }

  fault(during: string, error: unknown): void {
    this.note(`${during}: ${describeFault(error, appFolder)}`);
  }

  /** Only words of our own, never a user's, an agent's or an error's. A repeat is left out. */
  note(text: string): void {
    if (text === this.#last) return;
    try {
      const size = statSync(this.path, { throwIfNoEntry: false })?.size ?? 0;
      if (size >= MAX_LOG_BYTES) renameSync(this.path, `${this.path}.old`);
      appendFileSync(this.path, `${new Date().toISOString()} ${this.#host} ${process.pid} ${text}\n`, { mode: 0o600 });
      this.#last = text;
    } catch {
      // A full disk costs the line. The engine tells the user of it, and must not fail for the sake of its log.
    }
  }
}
