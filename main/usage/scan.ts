import { messageOf } from '../../app/refusal';
import { type History, histories } from '../agents/histories';
import { ledgerHistory } from './ledger-history';
import { type Bookmark, readHistoryFile } from './read-file';
import { type PackedRequests, RequestTable } from './request-table';

export const LEDGERS = 'ledgers';

export function historyOf(kind: string): History {
  const history = kind === LEDGERS ? ledgerHistory : histories[kind];
  if (!history) throw new Error(`No history is known for ${kind}.`);
  return history;
}

export interface Scan {
  readonly kind: string;
  readonly files: readonly { readonly path: string; readonly bookmark?: Bookmark }[];
  /** The index of the next file to take, shared by the threads. */
  readonly next: Int32Array;
}

export interface Scanned {
  readonly bookmarks: Record<string, Bookmark>;
  readonly requests: PackedRequests;
  readonly warnings: string[];
}

/** One thread's share of a scan: it takes files until none is left. */
export function scan({ kind, files, next }: Scan): Scanned {
  const table = new RequestTable();
  const bookmarks: Scanned['bookmarks'] = {};
  const warnings: string[] = [];
  for (let file = files[Atomics.add(next, 0, 1)]; file; file = files[Atomics.add(next, 0, 1)]) {
    try {
      bookmarks[file.path] = readHistoryFile(historyOf(kind), file.path, table, file.bookmark);
    } catch (error) {
      warnings.push(...unreadable(file.path, error));
    }
  }
  return { bookmarks, requests: table.packed, warnings };
}

/** No warning for what is missing: the CLIs delete and move their files at any time. */
export function unreadable(path: string, error: unknown): string[] {
  const { code } = error as NodeJS.ErrnoException;
  if (code === 'ENOENT' || code === 'ENOTDIR') return [];
  return [`${path} could not be read, so usage may be missing: ${messageOf(error).replace(/, \w+ '.*/, '')}.`];
}
