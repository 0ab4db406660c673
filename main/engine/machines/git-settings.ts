import { gitValues } from '../../git/git';
import type { Machine } from '../../machines/machine';

/** How files were checked out. A git that differs here sees them as changed, or commits their CRLF. None names a command. */
const OF_THE_FILES = '^core\\.(autocrlf|eol|filemode|symlinks|ignorecase)$';
/** On a mount from Windows every file seems executable and root's, with another inode than the index has for it. */
const FOR_WINDOWS = ['[safe]', 'directory = *', '[core]', 'filemode = false', 'checkStat = minimal'];
/** Takes a home, then the lines. No word has a line break, which a batch file named docker could not pass on. */
const WRITE = [
  'cd "$1" || exit 0',
  'shift',
  `printf '%s\\n' "$@" >.gitconfig-bellows`,
  // The agent may add to this one, or put a link there.
  `[ -L .gitconfig ] || [ -e .gitconfig ] || printf '[include]\\npath = .gitconfig-bellows\\n' >.gitconfig`,
].join('; ');

/**
 * A command that has git in a container's `home` see the files at `root` as this computer's does. The repository's config
 * still wins. It is for running inside, since from here a link that the agent left would lead to any folder.
 */
export async function gitSettingsCommand(machine: Machine, root: string, home: string): Promise<string[]> {
  const text = gitSettings(machine.platform, await settingsAt(machine, root));
  return ['/bin/sh', '-ec', WRITE, 'sh', home, ...text.trim().split('\n')];
}

/** `found` are of the section `core`, as `git config -z` lists them. */
export function gitSettings(platform: NodeJS.Platform, found: readonly string[]): string {
  const own = found.flatMap((entry) => {
    const [, name, value = 'true'] = /^core\.(\w+)(?:\n([\w-]*))?$/.exec(entry) ?? [];
    return name ? `${name} = ${value}` : [];
  });
  return ['[core]', ...own, ...(platform === 'win32' ? FOR_WINDOWS : []), ''].join('\n');
}

async function settingsAt(machine: Machine, root: string): Promise<string[]> {
  const env = await machine.environment();
  const file = await machine.which('git', env);
  if (!file || !(await machine.stat(root))) return [];
  const checkout = { machine, file, env, root, unapprovedFilters: [] };
  // A git that cannot read its config has no view of the files to share, and must not keep an agent from starting.
  return gitValues(checkout, ['config', '-z', '--get-regexp', OF_THE_FILES], { accept: [0, 1, 128] });
}
