import { rename } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';

/** In milliseconds. A reader of a small file, or a virus scanner, is done well within their sum. */
const WAITS = [10, 20, 50, 100, 200, 500, 1000];
const IN_USE = ['EPERM', 'EACCES', 'EBUSY'];

/** Renames one file over another. Windows refuses while any program has either open, as a waiting hook often does. */
export async function replaceFile(platform: NodeJS.Platform, from: string, to: string): Promise<void> {
  for (const wait of platform === 'win32' ? WAITS : []) {
    try {
      return await rename(from, to);
    } catch (error) {
      if (!IN_USE.includes((error as NodeJS.ErrnoException).code ?? '')) throw error;
      await sleep(wait);
    }
  }
  await rename(from, to);
}
