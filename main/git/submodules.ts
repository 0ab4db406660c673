import { join } from '../machines/paths';
import { type Checkout, gitValues } from './git';

export interface Submodule {
  readonly path: string;
  readonly checkedOut: boolean;
}

/** By the index, which also has those that `.gitmodules` does not. */
export async function listSubmodules(checkout: Checkout): Promise<Submodule[]> {
  const entries = await gitValues(checkout, ['ls-files', '-z', '--stage']);
  const paths = entries.filter((entry) => entry.startsWith('160000 ')).map((entry) => entry.replace(/^.*?\t/, ''));
  return Promise.all(
    paths.map(async (path) => ({
      path,
      checkedOut: (await checkout.machine.stat(join(checkout.root, path, '.git'))) !== null,
    })),
  );
}
