import type { ReactNode } from 'react';
import type { DiffLine } from '../../app/git/hunks';
import type { Token } from './highlight-worker';

const SIGNS = { added: '+', removed: '−', same: '' };

interface Props {
  readonly line: DiffLine;
  readonly tokens: readonly Token[] | undefined;
  /** The versions whose numbers it shows. */
  readonly numbers: readonly ('before' | 'after')[];
  readonly comment: () => void;
}

export function LineView({ line, tokens, numbers, comment }: Props): ReactNode {
  const { kind, text, cut, before, after } = line;
  if (kind === 'hunk' || kind === 'note') {
    return (
      <div className="diff-line clip" data-kind={kind}>
        {text}
      </div>
    );
  }
  const label = after === null ? `Comment on removed line ${before}` : `Comment on line ${after}`;
  return (
    <div className="diff-line" data-kind={kind}>
      <button type="button" tabIndex={-1} aria-label={label} title={label} onClick={comment}>
        {numbers.map((side) => (
          <span key={side}>{line[side]}</span>
        ))}
        <b>{SIGNS[kind]}</b>
      </button>
      <code>
        {tokens?.map(([part, classes], at) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: a line's tokens never move
          <span key={at} className={classes}>
            {part}
          </span>
        )) ?? text}
        {cut && <i className="note"> … the rest of this line is not shown</i>}
      </code>
    </div>
  );
}
