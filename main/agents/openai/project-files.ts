import { join, relative, resolve, sep } from 'node:path';
import { SECOND } from '../../../app/quantities';
import { Refusal } from '../../../app/refusal';
import { git, gitValues } from '../../git/git';
import { openCheckout } from '../../git/open';
import { checkoutAround, isInside } from '../../machines/folders';
import type { ChatHost } from '../chat';

const GIT_TIMEOUT = 20 * SECOND;
/** A line of `git ls-files -t --stage`: an untracked path, or a tracked one with its mode. */
const LISTED = /^(?:\? |. (\d+) \w+ \d\t)(.*)$/s;
const SUBMODULE = '160000';

export type Project = Pick<ChatHost, 'machine' | 'root' | 'folder' | 'dataFolder'>;

/** The files that the model may see. Paths are relative to the project, with forward slashes. */
export interface ProjectFiles {
  /** Those that `path` names or holds, in order. Each must still pass `locate`. Refuses where there is none. */
  under(path: string): Promise<{ folder: string; files: string[] }>;
  /** The full path of the listed file that `path` leads to through any symlinks, or null. */
  locate(path: string): Promise<string | null>;
}

/** The same for what is missing and what is hidden, so that it tells nothing of either. */
export function notThere(path: string): Refusal {
  return new Refusal(`"${path}" is not among the project's files. What git ignores, or lies outside, cannot be read.`);
}

/** Only what git lists is allowed, which leaves out at once what it ignores, `.git`, and all that lies outside. */
export async function projectFiles(place: Project): Promise<ProjectFiles> {
  const { machine, root } = place;
  const listed = await withoutOwnData(place, [...new Set(await listFiles(place, root))].sort());
  const allowed = new Set(listed);

  async function trueName(path: string): Promise<string | null> {
    // A loop of links, a folder that may not be entered and a name that cannot exist are all not there.
    const real = await machine.realPath(resolve(root, path)).catch(() => null);
    if (real === null) return null;
    const name = relative(root, real).replaceAll(sep, '/');
    // Git composes the names that macOS gives decomposed.
    return machine.platform === 'darwin' ? name.normalize() : name;
  }

  return {
    async under(path) {
      const name = await trueName(path);
      const folder = name ? `${name}/` : '';
      const files = name === null ? [] : listed.filter((file) => file === name || file.startsWith(folder));
      if (files.length === 0 && name !== '') throw notThere(path);
      return { folder, files };
    },
    async locate(path) {
      const name = await trueName(path);
      return name !== null && allowed.has(name) ? join(root, name) : null;
    },
  };
}

/** The data folder holds the keys and every conversation, and on macOS and Windows no dot hides it in a home. */
async function withoutOwnData({ machine, root, dataFolder }: Project, files: string[]): Promise<string[]> {
  const own = dataFolder && (await machine.realPath(dataFolder));
  if (!own || !isInside(root, own)) return files;
  const folder = relative(root, own).replaceAll(sep, '/');
  return folder === '' ? [] : files.filter((file) => !file.startsWith(`${folder}/`));
}

async function listFiles(place: Project, root: string): Promise<string[]> {
  const { machine, folder } = place;
  const checkout = await openCheckout(machine, root, false);
  const isRepository = await machine.stat(join(root, '.git'));
  // An empty repository lets git apply a plain folder's ignore files.
  const repository = isRepository ? join(root, '.git') : join(folder, 'empty.git');
  if (!isRepository) await git(checkout, ['init', '--bare', '--template=', repository]);
  const options = { env: { GIT_DIR: repository, GIT_WORK_TREE: root }, timeout: GIT_TIMEOUT };
  // Secrets that nobody thought to ignore. A plain folder keeps them in any dotfile, as does a home that is a repository.
  const secrets = `--exclude=${(await checkoutAround(machine, root)) === root ? '.env' : '.*'}`;
  const lsFiles = (...args: string[]): Promise<string[]> =>
    gitValues(checkout, ['ls-files', '-z', '--cached', '--exclude-standard', secrets, ...args], options);
  const lines = await lsFiles('-t', '--stage', '--others', '--exclude=.env.*');
  // Someone who ignores a file after committing it by mistake means it to be private.
  const ignored = new Set(await lsFiles('--ignored'));

  const files: string[][] = [];
  for (const line of lines) {
    const [, mode, name] = LISTED.exec(line) ?? [];
    if (!name || ignored.has(name)) continue;
    files.push(mode === SUBMODULE || name.endsWith('/') ? await listNested(place, root, name) : [name]);
  }
  return files.flat();
}

/** A repository inside the project has its own list. */
async function listNested(place: Project, root: string, name: string): Promise<string[]> {
  const nested = resolve(root, name);
  const isThere = (await place.machine.realPath(nested)) === nested && (await place.machine.stat(join(nested, '.git')));
  // One that is broken must not hide the rest of the project.
  const files = isThere ? await listFiles(place, nested).catch(() => []) : [];
  return files.map((file) => `${name.replace(/\/$/, '')}/${file}`);
}
