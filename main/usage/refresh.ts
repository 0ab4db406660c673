import { readdirSync, type Stats, statSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join, sep } from 'node:path';
import { messageOf } from '../../app/refusal';
import type { History } from '../agents/histories';
import { cachePath, readCache, writeCache } from './cache';
import type { Bookmark } from './read-file';
import { type PackedRequests, RequestTable } from './request-table';
import { historyOf, type Scan, scan, unreadable } from './scan';
import { inThread } from './threads';

/** A thread takes about as long to start as this takes to read. */
const BYTES_PER_THREAD = 64 * 1024 * 1024;
/** Each costs about 40 MB. */
const MAX_THREADS = 3;

export interface Reading {
  /** The data folder. */
  readonly home: string;
  readonly script: string;
  warn(warning: string): void;
}

/** Every request that a folder has ever been seen to hold. Only what is new since the last time is read. */
export async function refresh(kind: string, folder: string, { home, script, warn }: Reading): Promise<PackedRequests> {
  const cacheFile = cachePath(home, kind, folder);
  const cache = readCache(cacheFile, warn);
  const bookmarks: Record<string, Bookmark> = {};
  const changed: { path: string; bookmark?: Bookmark; unread: number }[] = [];
  walk(historyOf(kind), folder, warn, (path, { size, mtimeMs }) => {
    const bookmark = cache.bookmarks[path];
    if (bookmark?.size === size && bookmark.modifiedAt === mtimeMs) bookmarks[path] = bookmark;
    else changed.push({ path, bookmark, unread: Math.abs(size - (bookmark?.offset ?? 0)) });
  });
  if (changed.length === 0) return cache.requests;

  // Largest first, so that the threads finish together.
  changed.sort((a, b) => b.unread - a.unread);
  const unread = changed.reduce((sum, file) => sum + file.unread, 0);
  const threads = Math.min(Math.ceil(unread / BYTES_PER_THREAD), changed.length, availableParallelism(), MAX_THREADS);
  const job: Scan = { kind, files: changed, next: new Int32Array(new SharedArrayBuffer(4)) };
  const others = Array.from({ length: threads - 1 }, () => inThread(script, 'scan', job));
  const shares = await Promise.all([scan(job), ...others]);

  const table = new RequestTable();
  table.merge(cache.requests);
  for (const share of shares) {
    table.merge(share.requests);
    Object.assign(bookmarks, share.bookmarks);
    for (const warning of share.warnings) warn(warning);
  }
  const requests = table.packed;
  try {
    writeCache(cacheFile, { bookmarks, requests });
  } catch (error) {
    warn(`The usage cache could not be saved, so the next reading will be slow too: ${messageOf(error)}`);
  }
  return requests;
}

function walk(history: History, root: string, warn: Reading['warn'], visit: (path: string, file: Stats) => void): void {
  function attempt(path: string, step: () => void): void {
    try {
      step();
    } catch (error) {
      for (const warning of unreadable(path, error)) warn(warning);
    }
  }

  function enter(folder: string, depth: number): void {
    for (const entry of readdirSync(folder, { withFileTypes: true })) {
      const path = folder + sep + entry.name;
      attempt(path, () => {
        if (history.fileName.test(entry.name)) {
          const file = statSync(path);
          if (file.isFile()) return visit(path, file);
        }
        if (depth > 0 && !entry.isFile()) enter(path, depth - 1);
      });
    }
  }

  for (const name of history.folders) attempt(join(root, name), () => enter(join(root, name), history.depth));
}
