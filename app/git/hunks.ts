/** A minified file is one line of megabytes, which no page can lay out in time. */
const LINE_CHARS = 2000;

export interface DiffLine {
  /** A `hunk` heads the lines that follow, and a `note` is git's remark on the line before. */
  readonly kind: 'hunk' | 'note' | 'same' | 'added' | 'removed';
  readonly text: string;
  /** It had more than `LINE_CHARS`. */
  readonly cut: boolean;
  /** Its number in each version that has it. */
  readonly before: number | null;
  readonly after: number | null;
}

const KINDS: Readonly<Record<string, DiffLine['kind']>> = {
  '@': 'hunk',
  '\\': 'note',
  ' ': 'same',
  '+': 'added',
  '-': 'removed',
};

/** Reads one file's hunks, as `git.fileDiff` gives them. */
export function parseHunks(hunks: string): DiffLine[] {
  const lines: DiffLine[] = [];
  let before = 0;
  let after = 0;
  for (const line of hunks.split('\n')) {
    const kind = KINDS[line.charAt(0)];
    if (!kind) continue;
    if (kind === 'hunk') [before = 0, after = 0] = /^@@ -(\d+)\S* \+(\d+)/.exec(line)?.slice(1).map(Number) ?? [];
    const text = (kind === 'hunk' ? line : line.slice(1)).replace(/\r$/, '');
    lines.push({
      kind,
      text: text.slice(0, LINE_CHARS),
      cut: text.length > LINE_CHARS,
      before: kind === 'same' || kind === 'removed' ? before++ : null,
      after: kind === 'same' || kind === 'added' ? after++ : null,
    });
  }
  return lines;
}

/** What one row shows, as places among the lines: one across its width, or one on each side, where null is a gap. */
export type Row = readonly [number] | readonly [left: number | null, right: number | null];

export function unifiedRows(lines: readonly DiffLine[]): Row[] {
  return lines.map((_, at) => [at]);
}

/** Each run of removed lines faces the added lines that follow it. */
export function splitRows(lines: readonly DiffLine[]): Row[] {
  const rows: Row[] = [];
  let left: number[] = [];
  let right: number[] = [];
  const endRun = (): void => {
    for (let n = 0; n < Math.max(left.length, right.length); n++) rows.push([left[n] ?? null, right[n] ?? null]);
    left = [];
    right = [];
  };
  for (const [at, { kind }] of lines.entries()) {
    if (kind === 'removed' || kind === 'added' || kind === 'note') {
      const side = kind === 'note' ? lines[at - 1]?.kind : kind;
      (side === 'removed' ? left : right).push(at);
    } else {
      endRun();
      rows.push(kind === 'same' ? [at, at] : [at]);
    }
  }
  endRun();
  return rows;
}
