import type { ChangedFile, Counts } from '../../app/protocol/git';
import { Refusal } from '../../app/refusal';
import type { Environment } from '../machines/machine';
import { type Checkout, git, gitValues } from './git';
import { LARGE_BYTES } from './snapshot';

/** Escaped, it still fits in one message to a client. */
const MAX_DIFF_CHARS = 8_000_000;
const EVERY_LINE = 100_000_000;
const SUBMODULE_MODE = '160000';
const PLAIN = ['--no-ext-diff', '--no-textconv', '--no-color'];
const TREES = ['diff-tree', '-r', '--find-renames', '--ignore-submodules=none', ...PLAIN];
const config = {
  'core.bigFileThreshold': String(LARGE_BYTES),
  'core.quotePath': 'false',
  'diff.suppressBlankEmpty': 'false',
};
const STATUSES: Readonly<Record<string, ChangedFile['status']>> = { A: 'added', D: 'deleted', R: 'renamed' };

/** Two commits or trees. */
export interface Span {
  readonly from: string;
  readonly to: string;
}

/** `env` says where their objects are. */
export async function changedFiles(checkout: Checkout, { from, to }: Span, env: Environment): Promise<ChangedFile[]> {
  const values = await gitValues(checkout, [...TREES, '-z', '--raw', '--numstat', from, to], { env, config });
  let at = 0;
  const next = (): string => values[at++] ?? '';

  const raw = [];
  while (values[at]?.startsWith(':')) {
    const [oldMode, newMode, before = '', after = '', letter = ''] = next().slice(1).split(' ');
    const status = STATUSES[letter.charAt(0)] ?? 'modified';
    const oldPath = status === 'renamed' ? next() : null;
    raw.push({ status, oldPath, path: next(), before, after, submodule: [oldMode, newMode].includes(SUBMODULE_MODE) });
  }
  // The counts follow in the same order, and those of a renamed file repeat both of its paths.
  return raw.map(({ before, after, submodule, ...file }) => {
    const [added, removed] = next().split('\t', 2).map(Number);
    if (file.oldPath !== null) at += 2;
    const content = submodule ? 'submodule' : Number.isNaN(added) ? 'binary' : 'text';
    const lines = (count = 0): number => (content === 'text' ? count : 0);
    return { ...file, content, added: lines(added), removed: lines(removed), before: idOf(before), after: idOf(after) };
  });
}

export function countsOf(list: readonly ChangedFile[]): Counts {
  const sum = (part: 'added' | 'removed'): number => list.reduce((total, file) => total + file[part], 0);
  return { files: list.length, added: sum('added'), removed: sum('removed') };
}

export async function patchOf(checkout: Checkout, { from, to }: Span, env: Environment): Promise<string> {
  return withinLimit((await git(checkout, [...TREES, '--patch', from, to], { env, config })).stdout);
}

/** The hunks that turn one version of a file into another, with no header. */
export async function hunksOf(
  checkout: Checkout,
  { before, after, whole }: Pick<ChangedFile, 'before' | 'after'> & { readonly whole?: boolean },
  env: Environment,
): Promise<string> {
  if (before && after) {
    const args = ['diff', ...PLAIN, '--text', `--unified=${whole ? EVERY_LINE : 3}`, before, after, '--'];
    const { stdout } = await git(checkout, args, { env, config });
    const start = stdout.indexOf('\n@@ ');
    return start === -1 ? '' : withinLimit(stdout.slice(start + 1));
  }
  const only = before ?? after;
  const text = only && withinLimit((await git(checkout, ['cat-file', 'blob', only], { env })).stdout);
  if (!text) return '';
  const lines = text.replace(/\n$/, '').split('\n');
  const [sign, range] = before ? ['-', `-1,${lines.length} +0,0`] : ['+', `-0,0 +1,${lines.length}`];
  return `@@ ${range} @@\n${sign}${lines.join(`\n${sign}`)}\n`;
}

function idOf(id: string): string | null {
  return /^0+$/.test(id) ? null : id;
}

function withinLimit(text: string): string {
  if (text.length <= MAX_DIFF_CHARS) return text;
  throw new Refusal('This diff has over 8,000,000 characters. Read it with git diff.');
}
