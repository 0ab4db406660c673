import { randomUUID } from 'node:crypto';
import { mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { parseJson } from '../machines/json-lines';
import { nullIfMissing } from '../machines/missing';
import type { Bookmark } from './read-file';
import { keyOf, type PackedRequests, ROW_LENGTH } from './request-table';

/** It is part of each file's name, so two versions of Bellows never overwrite each other's. */
const VERSION = 1;
const CELL_BYTES = Float64Array.BYTES_PER_ELEMENT;

/** All that has been read from one config folder. Its requests outlive the files that they came from. */
export interface Cache {
  readonly bookmarks: Readonly<Record<string, Bookmark>>;
  readonly requests: PackedRequests;
}

interface Header {
  readonly bookmarks: Cache['bookmarks'];
  readonly names: readonly string[];
  readonly rows: number;
}

const EMPTY: Cache = { bookmarks: {}, requests: { names: [], cells: new Float64Array(0) } };

export function cachePath(home: string, kind: string, folder: string): string {
  return join(home, 'usage', `${kind}-${keyOf(folder).toString(36)}.v${VERSION}`);
}

/** A damaged cache is set aside, since it may be all that is left of deleted conversations. */
export function readCache(path: string, warn: (warning: string) => void): Cache {
  let bytes: Buffer;
  try {
    bytes = readFileSync(path);
  } catch (error) {
    return nullIfMissing(error as NodeJS.ErrnoException) ?? EMPTY;
  }
  const body = bytes.indexOf('\n') + 1;
  // Only `writeCache` writes these, and whole, so their outline tells a damaged one from a sound one.
  const { bookmarks, names, rows = 0 } = (parseJson(bytes.toString('utf8', 0, body)) ?? {}) as Partial<Header>;
  if (bookmarks && Array.isArray(names) && bytes.length - body === rows * ROW_LENGTH * CELL_BYTES) {
    const cells = new Float64Array(rows * ROW_LENGTH);
    bytes.copy(Buffer.from(cells.buffer), 0, body);
    return { bookmarks, requests: { names, cells } };
  }
  writeFileSync(`${path}.damaged`, bytes, { mode: 0o600 });
  rmSync(path, { force: true });
  warn(`The usage cache was damaged, so the history was read again. The old one is kept as ${path}.damaged.`);
  return EMPTY;
}

/**
 * A line of JSON, then the requests as raw numbers. Bookmarks and requests are replaced in one rename, so a crash or a
 * second reader can cost a repeated read but never a wrong count.
 */
export function writeCache(path: string, { bookmarks, requests: { names, cells } }: Cache): void {
  const header: Header = { bookmarks, names, rows: cells.length / ROW_LENGTH };
  const temporary = `${path}.${randomUUID()}.tmp`;
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  try {
    writeFileSync(temporary, `${JSON.stringify(header)}\n`, { mode: 0o600 });
    writeFileSync(temporary, cells, { flag: 'a', flush: true });
    renameSync(temporary, path);
  } finally {
    rmSync(temporary, { force: true });
  }
}
