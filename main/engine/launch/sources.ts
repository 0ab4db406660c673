import type { Observer, Spooled } from '../../agents/adapter';
import { parseJson, readJsonLines } from '../../machines/json-lines';
import type { Machine } from '../../machines/machine';
import { join } from '../../machines/paths';
import { Disconnected, unlessDisconnected } from '../../machines/remote/transport';
import { coalesced } from '../../one-at-a-time';
import type { ReadPosition } from '../storage/agent-files';

/** The files that one launch is observed through: its spool, and whatever its adapter follows or watches. */
export class Sources {
  readonly #machine: Machine;
  readonly #position: ReadPosition;
  readonly #moved: () => void;
  readonly #failed: (error: unknown) => void;
  /** Each source's look, with the function that stops its watch. */
  readonly #looks = new Map<() => Promise<void>, () => void>();
  #closed = false;

  constructor(machine: Machine, position: ReadPosition, moved: () => void, failed: (error: unknown) => void) {
    this.#machine = machine;
    this.#position = position;
    this.#moved = moved;
    this.#failed = failed;
  }

  watch(path: string, look: () => Promise<void>): () => void {
    return this.#add(path, look).stop;
  }

  follow(path: string, markers: readonly string[], line: (record: unknown) => void): () => Promise<void> {
    const { offsets } = this.#position;
    const source = this.#add(path, async () => {
      const size = (await this.#machine.stat(path))?.size;
      const stopped = offsets.get(path) ?? 0;
      if (size === undefined || size === stopped) return;
      await readJsonLines(this.#machine, path, {
        markers,
        // A file that has shrunk was replaced, and reading it again is harmless.
        from: size < stopped ? 0 : stopped,
        record: line,
        progress: (offset) => offsets.set(path, offset),
      });
      this.#moved();
    });
    return async () => {
      await source.look();
      source.stop();
      offsets.delete(path);
    };
  }

  spool(folder: string, observer: Observer): void {
    const { spooled } = this.#position;
    const read = async (): Promise<void> => {
      // A file that is pruned while the folder is listed must not look new.
      const known = new Set(spooled);
      const names = (await this.#machine.list(folder)).filter((name) => !known.has(name));
      const files = await Promise.all(names.map((name) => readSpooled(this.#machine, folder, name)));
      for (const { name, ...file } of files.flat().sort((a, b) => a.at - b.at || a.order - b.order)) {
        let read = true;
        try {
          if (file.payload !== undefined) await observer.spooled?.(file);
        } catch (error) {
          read = !(error instanceof Disconnected);
          throw error;
        } finally {
          if (read) spooled.add(name);
          this.#moved();
        }
      }
    };
    let behind = true;
    this.#add(folder, async () => {
      try {
        await read();
      } finally {
        if (behind) await observer.caughtUp?.();
        behind = false;
      }
    });
  }

  /** Reads every source to its end, and any that those lead to. */
  async catchUp(): Promise<void> {
    for (const look of this.#looks.keys()) await look();
  }

  /** Reads what is left, and stops. */
  async close(): Promise<void> {
    await this.catchUp();
    this.#closed = true;
    for (const unwatch of this.#looks.values()) unwatch();
    this.#looks.clear();
  }

  #add(path: string, job: () => Promise<void>): { look(): Promise<void>; stop(): void } {
    const look: () => Promise<void> = coalesced(async () => {
      if (this.#looks.has(look)) await job().catch(unlessDisconnected(this.#failed));
    });
    if (!this.#closed) this.#looks.set(look, this.#machine.watch(path, look));
    void look();
    const stop = (): void => {
      this.#looks.get(look)?.();
      this.#looks.delete(look);
    };
    return { look, stop };
  }
}

/** A finished spool file is named `PID-RANDOM.CHANNEL`. The pid orders two files of the same instant. */
async function readSpooled(
  machine: Machine,
  folder: string,
  name: string,
): Promise<(Spooled & { name: string; order: number })[]> {
  const channel = name.split('.')[1];
  if (channel !== 'hook' && channel !== 'status') return [];
  const path = join(folder, name);
  const [info, text] = await Promise.all([machine.stat(path), machine.readText(path).catch(() => null)]);
  if (!info || text === null) return [];
  return [{ name, channel, at: info.modifiedAt, order: Number.parseInt(name, 10), payload: parseJson(text) }];
}
