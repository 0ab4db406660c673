import { Refusal } from '../../app/refusal';
import type { Machine } from '../machines/machine';
import { type Checkout, gitValue, gitValues } from './git';

/** The first to take config from variables. */
const OLDEST = '2.31';

/** Set when Bellows is started from a hook or an alias of git's. They would aim every command at that repository. */
const OF_ANOTHER_REPOSITORY = /^GIT_(DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|OBJECT_DIRECTORY|PREFIX|CONFIG)$/i;

/** The git on each machine that has been found new enough. */
const checked = new WeakMap<Machine, string>();

export async function openCheckout(machine: Machine, root: string, filtersApproved: boolean): Promise<Checkout> {
  const login = await machine.environment();
  const env = Object.fromEntries(Object.entries(login).filter(([name]) => !OF_ANOTHER_REPOSITORY.test(name)));
  const file = await machine.which('git', env);
  if (!file) throw new Refusal(`git is not installed. Install git ${OLDEST} or later.`);
  const checkout = { machine, file, env, root, unapprovedFilters: [] };
  if (checked.get(machine) !== file) await requireGit(checkout, OLDEST, 'Bellows');
  checked.set(machine, file);
  return filtersApproved ? checkout : { ...checkout, unapprovedFilters: await ownFilters(checkout) };
}

export async function requireGit(checkout: Checkout, oldest: string, purpose: string): Promise<void> {
  const version = /\d+\.\d+/.exec(await gitValue(checkout, ['version']))?.[0] ?? '0';
  if (version.localeCompare(oldest, 'en', { numeric: true }) >= 0) return;
  throw new Refusal(`${purpose} needs git ${oldest} or later, and ${checkout.file} is ${version}. Upgrade it.`);
}

/** Those in the user's own config, such as Git LFS, are not among them. */
async function ownFilters(checkout: Checkout): Promise<string[]> {
  const args = [
    'config',
    '-z',
    '--show-scope',
    '--name-only',
    '--get-regexp',
    '^filter\\..*\\.(clean|smudge|process)$',
  ];
  const values = await gitValues(checkout, args, { accept: [0, 1] });
  const keys = values.filter((_, at) => at % 2 === 1 && ['local', 'worktree'].includes(values[at - 1] ?? ''));
  return [...new Set(keys.map((key) => key.slice('filter.'.length, key.lastIndexOf('.'))))];
}
