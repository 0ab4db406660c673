import { type CSSProperties, type KeyboardEvent, type ReactNode, useCallback, useMemo, useRef, useState } from 'react';
import { Virtuoso, type VirtuosoHandle } from 'react-virtuoso';
import { type DiffLine, type Row, splitRows, unifiedRows } from '../../app/git/hunks';
import { CommentBox } from './comment-box';
import { anchorOf, keyOf, useComments } from './comments';
import { LineView } from './line-view';
import { stepFor } from './step-for';
import { useColours } from './use-colours';

const ROW_HEIGHT = 18;

interface Props {
  readonly agent: string;
  readonly path: string;
  readonly lines: readonly DiffLine[];
  readonly split: boolean;
}

/** Only the rows in view are in the page. The arrow keys move a cursor, and Enter comments on its line. */
export function DiffView({ agent, path, lines: latest, split }: Props): ReactNode {
  const [editing, setEditing] = useState<string | null>(null);
  // An edit by the agent must not take away the line under which the user is typing.
  const [lines, setLines] = useState(latest);
  if (editing === null && lines !== latest) setLines(latest);
  const rows = useMemo(() => (split ? splitRows : unifiedRows)(lines), [lines, split]);
  const digits = useMemo(() => widestNumber(lines), [lines]);
  const list = useRef<VirtuosoHandle>(null);
  const frame = useRef<HTMLElement | Window | null>(null);
  const keepFrame = useCallback((scroller: typeof frame.current) => {
    frame.current = scroller;
  }, []);
  const [range, setRange] = useState({ startIndex: 0, endIndex: 0 });
  const [cursor, setCursor] = useState(0);
  const inView = rows.slice(range.startIndex, range.endIndex + 1).flatMap(placesOf);
  const colours = useColours(path, lines, Math.min(...inView, lines.length), Math.max(...inView, 0));
  const comments = new Map(useComments(agent).map((comment) => [keyOf(comment), comment.text]));

  const anchorAt = (place: number | undefined) =>
    place === undefined || !lines[place] ? null : anchorOf(path, lines[place]);
  const comment = (row: number, place: number | undefined): void => {
    const anchor = anchorAt(place);
    setCursor(row);
    if (anchor) setEditing(keyOf(anchor));
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.target !== frame.current) return;
    const index = stepFor(event, cursor, rows.length, range.endIndex - range.startIndex);
    if (index !== null) {
      setCursor(index);
      list.current?.scrollIntoView({ index });
    } else if (event.key === 'Enter' && !event.ctrlKey && !event.metaKey) {
      event.preventDefault();
      comment(cursor, placesOf(rows[cursor] ?? [0]).at(-1));
    }
  };

  const cell = (row: number, place: number | null, numbers: ('before' | 'after')[]): ReactNode =>
    place === null || !lines[place] ? (
      <div className="diff-line" data-kind="gap" />
    ) : (
      <LineView line={lines[place]} tokens={colours.get(place)} numbers={numbers} comment={() => comment(row, place)} />
    );
  const commentOn = (place: number): ReactNode => {
    const anchor = anchorAt(place);
    const key = anchor && keyOf(anchor);
    if (!anchor || !key || (key !== editing && !comments.has(key))) return null;
    return (
      <CommentBox
        key={key}
        agent={agent}
        anchor={anchor}
        text={comments.get(key) ?? ''}
        editing={key === editing}
        edit={(on) => setEditing((now) => (on ? key : now === key ? null : now))}
        done={() => frame.current?.focus()}
      />
    );
  };

  return (
    <Virtuoso
      ref={list}
      scrollerRef={keepFrame}
      className="diff"
      role="group"
      aria-label={`Diff of ${path}`}
      style={{ '--digits': digits } as CSSProperties}
      onKeyDown={onKeyDown}
      data={rows}
      defaultItemHeight={ROW_HEIGHT}
      rangeChanged={setRange}
      itemContent={(index, row) => (
        <>
          <div className="diff-row" data-cursor={index === cursor}>
            {cell(index, row[0], row.length === 1 ? ['before', 'after'] : ['before'])}
            {row.length === 2 && cell(index, row[1], ['after'])}
          </div>
          {placesOf(row).map(commentOn)}
        </>
      )}
    />
  );
}

function placesOf(row: Row): number[] {
  return [...new Set(row)].filter((place) => place !== null);
}

function widestNumber(lines: readonly DiffLine[]): number {
  return String(lines.reduce((most, { before, after }) => Math.max(most, before ?? 0, after ?? 0), 10)).length;
}
