import { createHash, randomUUID } from 'node:crypto';
import { formatCount } from '../../app/quantities';
import { Refusal } from '../../app/refusal';
import type { FileInfo } from '../machines/machine';
import { join } from '../machines/paths';
import { type Checkout, git, gitValue } from './git';
import { indexCopy, type Layout, objectsIn } from './layout';
import { readStatus, type Status } from './status';

/** A larger file is listed, and neither copied nor compared. */
export const LARGE_BYTES = 16 * 1024 * 1024;
/** More are a folder of packages or build output that nobody has ignored yet. */
const MAX_FILES = 20_000;
const MAX_BYTES = 1024 * 1024 * 1024;
/** Thousands at once would keep the thread from echoing keys. */
const FILES_AT_ONCE = 100;

/** The uncommitted part of a checkout, as far as it can be told without reading any file. */
export interface Survey extends Status {
  /** Stays the same for as long as the files do. */
  readonly fingerprint: string;
  /** When a changed file was last written, or HEAD last moved. */
  readonly touchedAt: number;
  /** When each large file was written, by path. */
  readonly large: Readonly<Record<string, number>>;
}

export async function survey(checkout: Checkout, layout: Layout): Promise<Survey> {
  const { machine, root } = checkout;
  const status = await readStatus(checkout);
  const tooMuch = (what: string): Refusal =>
    new Refusal(`${root} has ${what} uncommitted, which is too much to compare. Add what is generated to .gitignore.`);
  if (status.entries.length > MAX_FILES) throw tooMuch(formatCount(status.entries.length, 'file'));

  // A link may lead in a circle, or where we may not look.
  const about = (path: string) => machine.stat(path).catch(() => null);
  const files: ({ path: string } & Partial<FileInfo>)[] = [];
  for (let at = 0; at < status.entries.length; at += FILES_AT_ONCE) {
    const some = status.entries.slice(at, at + FILES_AT_ONCE);
    files.push(...(await Promise.all(some.map(async ({ path }) => ({ path, ...(await about(join(root, path))) })))));
  }
  const large: [string, number][] = [];
  let bytes = 0;
  let touchedAt = (await about(layout.headLog))?.modifiedAt ?? 0;
  for (const { path, size = 0, modifiedAt = 0 } of files) {
    if (size > LARGE_BYTES) large.push([path, modifiedAt]);
    else bytes += size;
    touchedAt = Math.max(touchedAt, modifiedAt);
  }
  if (bytes > MAX_BYTES) throw tooMuch('over 1 GB');
  // A folder here is another repository, whose own time says nothing of its commits.
  const unknowable = files.some(({ directory }) => directory) && randomUUID();
  const fingerprint = createHash('sha1')
    .update(JSON.stringify([status, files, unknowable]))
    .digest('hex');
  return { ...status, fingerprint, touchedAt, large: Object.fromEntries(large) };
}

/**
 * Records the files as they are, untracked ones included, and returns the id of their tree. The index and the objects
 * that this takes go in `folder`, so the repository keeps no trace of it.
 */
export async function writeSnapshot(
  checkout: Checkout,
  layout: Layout,
  { large }: Survey,
  folder: string,
): Promise<string> {
  const index = join(folder, 'index');
  await checkout.machine.makeFolder(folder);
  const env = { ...(await indexCopy(checkout, layout, index)), ...objectsIn(checkout, folder, layout.objects) };
  const config = {
    // A split index would leave its shared half in the repository.
    'core.splitIndex': 'false',
    'core.safecrlf': 'false',
    'core.fsync': 'none',
    // Sends every file to one pack, which is several times quicker than a loose object for each.
    'core.bigFileThreshold': '1',
    'pack.compression': '1',
  };
  const leftOut = Object.keys(large).map((path) => `:(exclude,literal)${path}`);
  // 1: it skipped something that cannot be added, such as a repository with no commit.
  await git(checkout, ['add', '--all', '--ignore-errors', '--', '.', ...leftOut], { env, config, accept: [0, 1] });
  const tree = await gitValue(checkout, ['write-tree'], { env, config });
  await checkout.machine.remove(index);
  return tree;
}

export function emptyTree(checkout: Checkout): Promise<string> {
  return gitValue(checkout, ['hash-object', '-t', 'tree', '--stdin']);
}
