import { join } from 'node:path';
import { gitValues } from '../../git/git';
import type { Machine } from '../../machines/machine';

/** How files were checked out. A git that differs here sees them as changed, or commits their CRLF. None names a command. */
const OF_THE_FILES = '^core\\.(autocrlf|eol|filemode|symlinks|ignorecase)$';
/** On a mount from Windows every file seems executable and root's, with another inode than the index has for it. */
const FOR_WINDOWS = ['[safe]', 'directory = *', '[core]', 'filemode = false', 'checkStat = minimal'];
const FILE = '.gitconfig-bellows';

/** Has git in a container's `home` see the files at `root` as this computer's does. The repository's config still wins. */
export async function shareGitSettings(machine: Machine, root: string, home: string): Promise<void> {
  await machine.write(join(home, FILE), gitSettings(machine.platform, await settingsAt(machine, root)));
  // The agent may add to this one.
  const global = join(home, '.gitconfig');
  if (!(await machine.stat(global))) await machine.write(global, `[include]\npath = ${FILE}\n`);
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
