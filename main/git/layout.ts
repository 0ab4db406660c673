import type { Environment } from '../machines/machine';
import { resolve } from '../machines/paths';
import { type Checkout, gitValue } from './git';

/** Where git keeps a checkout's own files. */
export interface Layout {
  readonly index: string;
  readonly objects: string;
  /** Written whenever HEAD moves. */
  readonly headLog: string;
}

export async function readLayout(checkout: Checkout): Promise<Layout> {
  const args = ['index', 'objects', 'logs/HEAD'].flatMap((name) => ['--git-path', name]);
  const paths = (await gitValue(checkout, ['rev-parse', ...args])).split('\n');
  const [index = '', objects = '', headLog = ''] = paths.map((path) => resolve(checkout.root, path));
  return { index, objects, headLog };
}

/** Has git write new objects to `own`, outside the repository, and read them from `others` too. */
export function objectsIn({ machine }: Checkout, own: string, ...others: string[]): Environment {
  // Git reads a quoted path as C does, so that it may hold the separator.
  const quoted = others.map((folder) => JSON.stringify(folder));
  return {
    GIT_OBJECT_DIRECTORY: own,
    GIT_ALTERNATE_OBJECT_DIRECTORIES: quoted.join(machine.platform === 'win32' ? ';' : ':'),
  };
}

/** Has git work on a copy of the index. The copy keeps its time, by which git knows the entries that it cannot trust. */
export async function indexCopy({ machine }: Checkout, { index }: Layout, copy: string): Promise<Environment> {
  if (await machine.stat(index)) await machine.copy(index, copy);
  return { GIT_INDEX_FILE: copy };
}
