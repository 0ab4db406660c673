import { execSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

function manifest(...path: string[]) {
  const file = join(...path, 'package.json');
  return existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')) : undefined;
}

export default function obtainClis(): void {
  install(join(__dirname, '../clis'));
}

/** Installs a folder's agent CLIs, unless each is there at its pinned version. */
export function install(folder: string): void {
  const pinned = Object.entries(manifest(folder).dependencies);
  // npm writes this file last, so an interrupted install lacks it.
  const complete = existsSync(join(folder, 'node_modules/.package-lock.json'));
  if (complete && pinned.every(([name, version]) => manifest(folder, 'node_modules', name)?.version === version))
    return;
  console.log(`Installing ${pinned.map(([name]) => name).join(', ')}.`);
  execSync('npm ci --ignore-scripts=false', { cwd: folder, stdio: 'inherit' });
}
