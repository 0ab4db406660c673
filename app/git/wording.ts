import type { ChangedFile, Counts, Removal } from '../protocol/git';
import { formatCount } from '../quantities';

const NAMED = 5;

/** `a, b, c, d, e and 3 more`, of `total` in all. */
export function listed(items: readonly string[], total = items.length): string {
  const named = items.slice(0, NAMED);
  return named.join(', ') + (total > named.length ? ` and ${total - named.length} more` : '');
}

export function describeCounts({ files, added, removed }: Counts): string {
  return `${formatCount(files, 'file')}, +${added} -${removed}`;
}

export function describeFile({
  path,
  oldPath,
  status,
  content,
  added,
  removed,
}: ChangedFile): [string, string, string] {
  return [status, content === 'text' ? `+${added} -${removed}` : content, oldPath ? `${oldPath} -> ${path}` : path];
}

export const LOSSES: Readonly<Record<Removal['lost'][number]['why'], string>> = {
  uncommitted: 'changed and not committed',
  untracked: 'untracked',
  ignored: 'ignored by git',
  submodule: 'a submodule with work that is not pushed',
};

export function describeKept({ branch, commits }: Removal): string {
  const only = commits.length === 0 ? '' : `, with ${formatCount(commits.length, 'commit')} neither merged nor pushed`;
  return `The branch ${branch} is kept${only}.`;
}
