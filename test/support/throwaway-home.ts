import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';

export const repository = join(__dirname, '..', '..');
export const pinnedClis = join(repository, 'test', 'clis', 'node_modules', '.bin');
export const otherClis = join(repository, 'test', 'clis', 'others', 'node_modules', '.bin');

/**
 * A home with one project folder, and an environment built from nothing. As on a desktop, `PATH` is bare, and only
 * the login shell's profile adds Node and the pinned CLIs.
 */
export function makeThrowawayHome() {
  // Codex refuses to set itself up under the system's temporary folder.
  const parent = join(homedir(), '.cache', 'bellows-tests');
  mkdirSync(parent, { recursive: true });
  const home = realpathSync(mkdtempSync(join(parent, 'h')));
  const project = join(home, 'project');
  const temporary = join(home, 'tmp');
  mkdirSync(project);
  mkdirSync(temporary, { mode: 0o700 });
  const path = [join(home, 'podman'), pinnedClis, otherClis, dirname(process.execPath)].join(delimiter);
  writeFileSync(join(home, '.bash_profile'), `export PATH='${path}':"$PATH"\nPS1='$ '\n`);
  writeFileSync(join(home, '.bashrc'), `PS1='$ '\n`);

  const env: Record<string, string> = {
    HOME: home,
    PATH: '/usr/bin:/bin',
    SHELL: '/bin/bash',
    LANG: 'C.UTF-8',
    TMPDIR: temporary,
    BELLOWS_HOME: join(home, 'bellows'),
  };
  /** Runs a command on the data folder's private tmux server. */
  const tmux = tmuxIn(join(env.BELLOWS_HOME, 'tmux'));
  const remove = () => {
    endTmux(tmux);
    removeOnceQuiet(home);
  };
  return { home, project, env, tmux, remove };
}

/** A process that is still ending may write a last file, and Node's own retries never list a folder again. */
export function removeOnceQuiet(folder: string, tries = 100) {
  try {
    rmSync(folder, { recursive: true, force: true });
  } catch (error) {
    if (error.code !== 'ENOTEMPTY' || tries === 0) throw error;
    spawnSync('sleep', ['0.1']);
    removeOnceQuiet(folder, tries - 1);
  }
}

export const tmuxIn =
  (cwd: string) =>
  (...args: string[]) =>
    spawnSync('tmux', ['-S', 'socket', ...args], { cwd, encoding: 'utf8' }).stdout;

export function endTmux(tmux: ReturnType<typeof tmuxIn>) {
  // Agents outlive an engine, and each leads a process group.
  for (const [, pid] of tmux('list-panes', '-aF', '#{pane_dead} #{pane_pid}')?.matchAll(/^0 (\d+)$/gm) ?? []) {
    spawnSync('sh', ['-c', `kill -KILL -${pid}`]);
  }
  tmux('kill-server');
}
