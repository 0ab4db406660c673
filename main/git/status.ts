import { type Checkout, gitValues } from './git';

export interface StatusEntry {
  /** That of a folder, which is another repository or ignored as a whole, ends with a slash. */
  readonly path: string;
  readonly kind: 'changed' | 'conflicted' | 'untracked' | 'ignored';
}

export interface Status {
  /** Null before the first commit. */
  readonly head: string | null;
  readonly branch: string | null;
  readonly entries: readonly StatusEntry[];
}

/** By a record's first character: what it is, and how many fields come before its path. */
const RECORDS: Readonly<Record<string, readonly [StatusEntry['kind'], number]>> = {
  1: ['changed', 8],
  u: ['conflicted', 10],
  '?': ['untracked', 1],
  '!': ['ignored', 1],
};

/** It does not look inside submodules, where their own config would rule. */
export async function readStatus(checkout: Checkout, { ignored = false } = {}): Promise<Status> {
  const records = await gitValues(checkout, [
    ...['status', '--porcelain=v2', '-z', '--branch', '--no-ahead-behind', '--no-renames'],
    ...['--untracked-files=all', '--ignore-submodules=dirty', `--ignored=${ignored ? 'matching' : 'no'}`],
  ]);
  const header = (name: string, none: string): string | null => {
    const value = records.find((record) => record.startsWith(`# branch.${name} `))?.split(' ')[2];
    return value === undefined || value === none ? null : value;
  };
  const entries = records.flatMap((record) => {
    const [kind, fields] = RECORDS[record.charAt(0)] ?? [];
    return kind ? { kind, path: record.split(' ').slice(fields).join(' ') } : [];
  });
  return { head: header('oid', '(initial)'), branch: header('head', '(detached)'), entries };
}
