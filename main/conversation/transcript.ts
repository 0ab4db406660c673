import { Decompress } from 'fzstd';
import type { Machine } from '../machines/machine';
import type { ConversationFile } from './reader';

const PACKED_READ_BYTES = 64 * 1024;

/** A conversation's files as one run of bytes, as long as it was when it was opened. */
export interface Transcript {
  readonly size: number;
  /** Short only at the end, or where a file has gone. */
  read(offset: number, length: number): Promise<Buffer>;
}

function joined(parts: readonly Transcript[]): Transcript {
  return {
    size: parts.reduce((sum, part) => sum + part.size, 0),
    async read(offset, length) {
      const pieces: Buffer[] = [];
      let start = 0;
      for (const part of parts) {
        const from = Math.max(0, offset - start);
        const to = Math.min(part.size, offset + length - start);
        if (from < to) pieces.push(await part.read(from, to - from));
        start += part.size;
      }
      return pieces.length === 1 && pieces[0] ? pieces[0] : Buffer.concat(pieces);
    },
  };
}

async function plain(machine: Machine, path: string): Promise<Transcript> {
  const size = (await machine.stat(path))?.size ?? 0;
  return { size, read: async (offset, length) => (await machine.read(path, offset, length)) ?? Buffer.alloc(0) };
}

/** Zstandard cannot be read from the middle, so such a file, which only an old conversation has, is held in memory. */
async function unpacked(packed: Transcript): Promise<Transcript> {
  const blocks: Transcript[] = [];
  const stream = new Decompress((block) => {
    const bytes = Buffer.from(block);
    blocks.push({ size: bytes.length, read: async (offset, length) => bytes.subarray(offset, offset + length) });
  });
  for (let offset = 0; offset < packed.size; offset += PACKED_READ_BYTES) {
    stream.push(await packed.read(offset, PACKED_READ_BYTES));
  }
  return joined(blocks);
}

/** Returns the function that opens them as they then stand. */
export function transcriptOpener(machine: Machine, files: readonly ConversationFile[]): () => Promise<Transcript> {
  const openers = files.map(({ path, length }) => {
    let held: Promise<Transcript> | undefined;
    return async (): Promise<Transcript> => {
      if (path.endsWith('.zst')) held ??= plain(machine, path).then(unpacked);
      const { size, read } = await (held ?? plain(machine, path)).catch((error) => {
        // The failure may pass, as a lost link to a machine does.
        held = undefined;
        throw error;
      });
      return { size: Math.min(size, length ?? size), read };
    };
  });
  return async () => joined(await Promise.all(openers.map((open) => open())));
}

export function openTranscript(machine: Machine, files: readonly ConversationFile[]): Promise<Transcript> {
  return transcriptOpener(machine, files)();
}
