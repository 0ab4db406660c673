import { execFileSync, spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, realpathSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { removeOnceQuiet } from './throwaway-home';

export const hasPodman = ['podman', 'runc'].every((name) => !spawnSync(name, ['--version']).error);
if (!hasPodman) console.warn('The container tests are skipped: install podman and runc.');

export const IMAGE = 'localhost/bellows-test';
/** What a machine with no control groups or network of its own to give can still run. */
export const RUN_OPTIONS = ['--ulimit', 'nofile=1024:1024', '--ulimit', 'nproc=1024:1024'];

const TOOLS = `sh bash env cat cp ln ls mv rm mkdir mktemp touch stat head tail tr sort uniq xargs base64 readlink sleep
  uname stty grep id seq true nice mkfifo tmux git`.split(/\s+/);

const which = (name: string) => execFileSync('sh', ['-c', `which ${name}`], { encoding: 'utf8' }).trim();

/** Puts commands in `folder` that fail as a stopped engine does, so that no test reaches this computer's own. */
export function hideContainerEngines(folder: string) {
  mkdirSync(folder);
  for (const name of ['docker', 'podman'])
    writeFileSync(join(folder, name), '#!/bin/sh\necho it is not running >&2; exit 1\n', { mode: 0o700 });
}

/**
 * A Podman with storage of its own, as the command `podman` in `folder`, and an image made of this machine's
 * own tools and `programs`.
 */
export function makePodman(folder: string, programs: Record<string, string> = {}) {
  // Podman refuses a long path for this.
  const runRoot = mkdtempSync(join(tmpdir(), 'podman-'));
  const file = join(folder, 'podman');
  const options = `--root '${folder}/storage' --runroot '${runRoot}' --tmpdir '${runRoot}/tmp' --storage-driver vfs
    --cgroup-manager cgroupfs --events-backend none --runtime '${which('runc')}'`.replace(/\s+/g, ' ');
  hideContainerEngines(folder);
  writeFileSync(file, `#!/bin/sh\nexec '${which('podman')}' ${options} "$@"\n`, { mode: 0o700 });
  const podman = (...args: string[]) => execFileSync(file, args, { encoding: 'utf8', stdio: 'pipe' }).trim();

  const root = join(folder, 'root');
  const add = (from: string, to = from) => {
    mkdirSync(dirname(join(root, to)), { recursive: true });
    symlinkSync(realpathSync(from), join(root, to));
  };
  const tools = { ...Object.fromEntries(TOOLS.map((name) => [name, which(name)])), ...programs };
  for (const [name, path] of Object.entries(tools)) add(path, `/usr/bin/${name}`);
  const needed = spawnSync('ldd', Object.values(tools), { encoding: 'utf8' }).stdout.match(/\/\S+(?= \(0x)/g);
  for (const path of new Set([...needed, '/usr/lib/locale/C.utf8', '/lib/terminfo'])) add(path);
  for (const name of ['sh', 'bash', 'cat']) add(tools[name], `/bin/${basename(name)}`);
  mkdirSync(join(root, 'tmp'));
  mkdirSync(join(root, 'root'));
  execFileSync('sh', [
    '-c',
    `chmod 1777 "$1/tmp" && tar -ch --hard-dereference -C "$1" . | "$2" import -q -c ENV=PATH=/usr/bin:/bin - ${IMAGE}`,
    'sh',
    root,
    file,
  ]);

  return {
    podman,
    /** Starts a container of the user's own. */
    run: (name: string, ...more: string[]) =>
      podman(
        ...['run', '-d', '--name', name, ...RUN_OPTIONS, '--network', 'none', ...more, IMAGE],
        ...['sh', '-c', 'echo hello from the container; trap exit TERM; sleep 9999 & wait'],
      ),
    close() {
      podman('rm', '--all', '--force', '--time', '0');
      podman('rmi', '--all', '--force');
      removeOnceQuiet(runRoot);
    },
  };
}
