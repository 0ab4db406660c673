import { mkdir, mkdtemp, readdir, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { DAY } from '../../app/quantities';

/** Long enough to return to a conversation that names one. */
const KEPT_FOR = 7 * DAY;
/** Of up to four bytes each, well within any file system's limit. */
const MAX_NAME_CHARS = 60;

/** Stores a file owner-only under `folder`, removes those that are old, and returns its path. */
export async function storePastedFile(folder: string, name: string, bytes: Buffer, now: number): Promise<string> {
  await mkdir(folder, { recursive: true, mode: 0o700 });
  const old = (await readdir(folder)).filter((entry) => Number.parseInt(entry, 10) < now - KEPT_FOR);
  await Promise.all(old.map((entry) => rm(join(folder, entry), { recursive: true, force: true })));
  const path = join(await mkdtemp(join(folder, `${now}-`)), plainName(name));
  await writeFile(path, bytes, { mode: 0o600 });
  return path;
}

/** The end is kept, since a CLI knows an image by its extension. */
export function plainName(name: string): string {
  const plain = [...name.replace(/[^\p{L}\p{M}\p{N}.-]+/gu, '_')].slice(-MAX_NAME_CHARS).join('');
  return /^\.*$/.test(plain) ? 'file' : plain;
}
