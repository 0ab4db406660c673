import { existsSync, type FSWatcher, watch } from 'node:fs';
import { basename, dirname } from 'node:path';

/** How often to look where the system will not watch, as when its limit on watches is used up. */
const POLL = 250;

/** Calls back when a file, or an entry of a folder, may have changed, even if it or its parents appear only later. */
export function watchPath(path: string, changed: () => void): () => void {
  let watchers: FSWatcher[] = [];
  let poll: NodeJS.Timeout | undefined;

  const stop = (): void => {
    for (const watcher of watchers) watcher.close();
    watchers = [];
    clearTimeout(poll);
  };
  const again = (): void => {
    stop();
    start();
    changed();
  };
  const start = (): void => {
    const awaited = firstMissing(path);
    try {
      const onEntry = (event: string, name: string | null): void => {
        if (event === 'rename' && (name === null || name === basename(awaited) || !existsSync(dirname(awaited))))
          again();
      };
      watchers.push(watch(dirname(awaited), onEntry).on('error', again));
      if (firstMissing(path) !== awaited) throw new Error('a folder appeared before its watch began');
      // macOS reports writes to a file that stays open only to a watch on the file itself.
      if (existsSync(path)) watchers.push(watch(path, changed).on('error', again));
    } catch {
      poll = setTimeout(again, POLL);
    }
  };

  start();
  return stop;
}

/** `path` if its folder exists, otherwise its highest missing ancestor. */
function firstMissing(path: string): string {
  const parent = dirname(path);
  return parent === path || existsSync(parent) ? path : firstMissing(parent);
}
