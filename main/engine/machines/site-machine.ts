import { join, relative } from 'node:path';
import type { FileInfo, Machine } from '../../machines/machine';
import { RemoteMachine } from '../../machines/remote/remote-machine';
import type { Context } from '../context';
import { remoteScript } from './transport-for';

/** A remote machine as adapters see it. The transcripts that the engine records for them are here, and read as if there. */
export class SiteMachine extends RemoteMachine {
  readonly #here: Machine;
  readonly #agentsFolder: string;

  constructor({ host, sites }: Context, name: string) {
    super(name, remoteScript(host.resources, 'shell.sh'));
    this.#here = sites.here.machine;
    this.#agentsFolder = join(host.home, 'agents');
  }

  override stat(path: string): Promise<FileInfo | null> {
    return this.#isRecord(path) ? this.#here.stat(path) : super.stat(path);
  }

  override read(path: string, offset: number, length: number): Promise<Buffer | null> {
    return this.#isRecord(path) ? this.#here.read(path, offset, length) : super.read(path, offset, length);
  }

  override readText(path: string): Promise<string | null> {
    return this.#isRecord(path) ? this.#here.readText(path) : super.readText(path);
  }

  override write(path: string, data: string | Buffer): Promise<void> {
    return this.#isRecord(path) ? this.#here.write(path, data) : super.write(path, data);
  }

  override remove(path: string): Promise<void> {
    return this.#isRecord(path) ? this.#here.remove(path) : super.remove(path);
  }

  override watch(path: string, changed: () => void): () => void {
    return this.#isRecord(path) ? this.#here.watch(path, changed) : super.watch(path, changed);
  }

  #isRecord(path: string): boolean {
    return /^[\w-]+[\\/]records[\\/][^\\/]+$/.test(relative(this.#agentsFolder, path));
  }
}
