import { execSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

const folder = join(__dirname, '../clis');

function manifest(...path: string[]) {
  const file = join(folder, ...path, 'package.json');
  return existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')) : undefined;
}

/** Installs the agent CLIs of test/clis, unless each is there at its pinned version. */
export default function obtainClis(): void {
  const pinned = Object.entries(manifest().dependencies);
  // npm writes this file last, so an interrupted install lacks it.
  const complete = existsSync(join(folder, 'node_modules/.package-lock.json'));
  if (complete && pinned.every(([name, version]) => manifest('node_modules', name)?.version === version)) return;
  console.log(`Installing ${pinned.map(([name]) => name).join(' and ')} in test/clis.`);
  execSync('npm ci --ignore-scripts=false', { cwd: folder, stdio: 'inherit' });
}
