import { closeSync, fstatSync, openSync, readSync } from 'node:fs';
import { Decompress } from 'fzstd';
import type { History, HistoryReader, Memory } from '../agents/histories';
import { markedLines } from './marked-lines';
import { keyOf, type RequestTable } from './request-table';

/** Small enough to stay in the processor's cache between the read and the search. */
const chunk = Buffer.allocUnsafe(256 * 1024);
const SEAM_BYTES = 512;

/** How far a file has been read. */
export interface Bookmark {
  readonly size: number;
  readonly modifiedAt: number;
  /** Just after the last complete line. */
  readonly offset: number;
  /** A hash of the bytes before `offset`, which tells a file that grew from one that was rewritten. */
  readonly seam: number;
  readonly memory: Memory;
}

/** Adds a file's requests to `table`, from its bookmark if that still holds. It blocks its thread. */
export function readHistoryFile(history: History, path: string, table: RequestTable, old?: Bookmark): Bookmark {
  const file = openSync(path, 'r');
  try {
    const { size, mtimeMs: modifiedAt } = fstatSync(file);
    const resumed = old && old.offset > 0 && size > old.size && seamAt(file, old.offset) === old.seam ? old : undefined;
    const memory = { ...resumed?.memory };
    const reader = history.reader(path, memory, (request, at) => table.add(request, at, memory.origin ?? ''));
    const offset = path.endsWith('.zst') ? readCompressed(file, reader) : readPlain(file, resumed?.offset ?? 0, reader);
    return { size, modifiedAt, offset, seam: seamAt(file, offset), memory };
  } finally {
    closeSync(file);
  }
}

function readPlain(file: number, from: number, reader: HistoryReader): number {
  const lines = markedLines(reader);
  return readChunks(file, from, lines.push) - lines.end();
}

/** A compressed file cannot be resumed, so its offset is always 0. */
function readCompressed(file: number, reader: HistoryReader): number {
  const lines = markedLines(reader);
  const zstd = new Decompress((data) => lines.push(Buffer.from(data.buffer, data.byteOffset, data.length)));
  // The decoder keeps what it is given, so it gets a copy.
  readChunks(file, 0, (bytes) => zstd.push(new Uint8Array(bytes)));
  zstd.push(new Uint8Array(0), true);
  lines.end();
  return 0;
}

function readChunks(file: number, from: number, take: (bytes: Buffer) => void): number {
  for (let offset = from; ; ) {
    const length = readSync(file, chunk, 0, chunk.length, offset);
    if (length === 0) return offset;
    take(chunk.subarray(0, length));
    offset += length;
  }
}

function seamAt(file: number, offset: number): number {
  const length = Math.min(offset, SEAM_BYTES);
  return keyOf(chunk.toString('latin1', 0, readSync(file, chunk, 0, length, offset - length)));
}
