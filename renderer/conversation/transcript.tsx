import './conversation.css';
import './markdown.css';
import { ArrowDown } from 'lucide-react';
import {
  type ReactNode,
  type Ref,
  useCallback,
  useEffect,
  useImperativeHandle,
  useMemo,
  useRef,
  useState,
} from 'react';
import { type ListRange, Virtuoso, type VirtuosoHandle } from 'react-virtuoso';
import { useStore } from 'zustand';
import { within } from '../../app/conversation/entry';
import { CHAT_COMPACTING, type Row, rowAt, rowsOf, unrecordedText, withNotes } from '../../app/conversation/rows';
import type { ChatProgress } from '../../app/protocol/chat';
import type { Source } from '../../app/protocol/conversation';
import type { AgentView } from '../../app/protocol/views';
import { IconButton } from '../controls/button';
import { ErrorText } from '../controls/field';
import { Dots, type Layout } from './dots';
import { FoldsContext } from './fold';
import { highlight } from './highlight';
import { Markdown } from './markdown';
import { createPager } from './pager';
import { RowView, Rule } from './row-view';
import { SearchBar } from './search-bar';
import { usePinned } from './use-pinned';

/** The list numbers rows upwards from a start that must stay positive however many are put before it. */
const ORIGIN_INDEX = 100_000_000;
/** The next page is read when an end is this many rows from the screen. */
const READ_AHEAD = 15;
const NONE: readonly never[] = [];

const COMPONENTS = {
  Header: () => <div className="entry" />,
  Footer: ({ context }: { context: ReactNode }) => <div className="entry pending stack">{context}</div>,
};

export interface TranscriptHandle {
  showLatest(): void;
}

interface Props {
  /** Must keep its identity. */
  readonly source: Source;
  readonly cwd: string;
  /** The agent whose present conversation it is. */
  readonly agent?: AgentView;
  readonly search?: { readonly initial: string; readonly close?: () => void };
  /** For a chat, whose replies show as they are written. */
  readonly chat?: Pick<ChatProgress, 'reply'>;
  /** What follows the last row. */
  readonly children?: ReactNode;
  readonly ref?: Ref<TranscriptHandle>;
}

/** Where the reader has asked to be, and the words that they looked for. */
interface Target {
  readonly position: number;
  readonly query: string;
}

function callAt(row: Row | undefined, position: number): string | undefined {
  if (row?.kind !== 'tools') return undefined;
  return row.calls.find((call) => call.position === position || call.result?.position === position)?.id;
}

export function Transcript({ source, cwd, agent, search, chat, children, ref }: Props): ReactNode {
  const pager = useMemo(() => createPager(source), [source]);
  const { page, origin, generation, focus, outline, error } = useStore(pager.store);
  const virtuoso = useRef<VirtuosoHandle>(null);
  const [list, setList] = useState<HTMLElement | null>(null);
  const [range, setRange] = useState<ListRange & { generation: number }>();
  const [layout, setLayout] = useState<Layout>({ sizes: NONE, height: 0 });
  const [atBottom, setAtBottom] = useState(true);
  const [open, setOpen] = useState<ReadonlySet<string>>(new Set());
  const [target, setTarget] = useState<Target>();
  const laidOut = range?.generation === generation;
  const [pinned, pin] = usePinned(list, page?.last === true && (laidOut || focus === undefined));
  const { compactions = NONE, notes = NONE } = agent ?? {};

  const rows = useMemo(() => {
    const entries = page?.entries.filter(({ position }) => !within(outline.rewound, position)) ?? [];
    return withNotes(rowsOf(entries, compactions), notes, { first: page?.from === 0, last: page?.last === true });
  }, [page, outline, compactions, notes]);
  // The transcript may have the result a moment before the agent's state does.
  const running =
    agent?.state === 'compacting' && !rows.some(({ kind, at }) => kind === 'compaction' && at >= agent.stateSince);
  const firstIndex = ORIGIN_INDEX - rowAt(rows, origin);
  const targetIndex = target && rowAt(rows, target.position);
  const targetRow = targetIndex === undefined ? undefined : rows[targetIndex];
  const targetCall = target && callAt(targetRow, target.position);

  const go = useCallback(
    async (position?: number, query = ''): Promise<void> => {
      pin.set(position === undefined);
      setTarget(undefined);
      await pager.reach(position);
      if (position === undefined) pin.keep();
      else setTarget({ position, query });
    },
    [pager, pin],
  );
  const showMatch = useCallback(
    (query: string, position: number | undefined) =>
      position === undefined ? setTarget(undefined) : void go(position, query),
    [go],
  );
  const folds = useMemo(() => {
    const toggle = (key: string): void => {
      pin.set(false);
      setOpen(new Set(open.has(key) ? [...open].filter((other) => other !== key) : [...open, key]));
    };
    return { open, toggle };
  }, [open, pin]);

  useImperativeHandle(ref, () => ({ showLatest: () => void go() }), [go]);
  useEffect(() => pager.follow(), [pager]);
  useEffect(() => {
    if (!page || (rows.length > 0 && !laidOut)) return;
    if (page.from > 0 && (range?.startIndex ?? 0) - firstIndex < READ_AHEAD) pager.earlier();
    if (!page.last && (pinned || firstIndex + rows.length - (range?.endIndex ?? 0) < READ_AHEAD)) pager.later();
  }, [pager, page, range, laidOut, firstIndex, rows.length, pinned]);
  // biome-ignore lint/correctness/useExhaustiveDependencies: it moves once for each target, whatever rows come later
  useEffect(() => {
    if (!target || !targetRow || !list || !laidOut) return;
    virtuoso.current?.scrollIntoView({ index: targetIndex ?? 0, align: 'center' });
    if (target.query === '') return;
    setOpen(new Set([...open, targetRow.key, targetCall ?? targetRow.key]));
    return highlight(list, target.query, targetCall ? `[data-call="${CSS.escape(targetCall)}"]` : '[aria-current]');
  }, [target, list, laidOut]);

  const arriving = unrecordedText(chat?.reply ?? null, rows);
  const pending = (
    <>
      {rows.length === 0 && page?.from === 0 && !agent?.summary && (
        <p className="note nothing">Nothing has been said yet.{agent && ' Write the first message below.'}</p>
      )}
      {running && <Rule tone="accent">{chat ? CHAT_COMPACTING : 'Compacting context…'}</Rule>}
      {arriving && <Markdown text={arriving} />}
      {children}
    </>
  );
  return (
    <>
      {search && <SearchBar source={source} show={showMatch} {...search} />}
      <ErrorText>{error}</ErrorText>
      <div className="transcript">
        {page && (
          <FoldsContext value={folds}>
            <Virtuoso
              key={generation}
              ref={virtuoso}
              scrollerRef={setList as (scroller: HTMLElement | Window | null) => void}
              role="log"
              aria-label="Conversation"
              data={rows}
              context={page.last && pending}
              components={COMPONENTS}
              firstItemIndex={firstIndex}
              initialTopMostItemIndex={
                focus === undefined ? { index: 'LAST', align: 'end' } : { index: rowAt(rows, focus), align: 'center' }
              }
              increaseViewportBy={600}
              computeItemKey={(_index, row) => row.key}
              rangeChanged={(shown) => setRange({ ...shown, generation })}
              totalListHeightChanged={(height) => {
                pin.keep();
                virtuoso.current?.getState(({ ranges }) => setLayout({ sizes: ranges, height }));
              }}
              atBottomStateChange={setAtBottom}
              itemContent={(_index, row) => (
                <div className="entry" aria-current={row === targetRow || undefined}>
                  <RowView row={row} source={source} cwd={cwd} />
                </div>
              )}
            />
            <Dots
              rows={rows}
              layout={layout}
              earlier={outline.compactions.filter((position) => position < page.from)}
              later={page.last ? NONE : outline.compactions.filter((position) => position >= page.to)}
              running={running}
              go={go}
            />
          </FoldsContext>
        )}
        {!pinned && !(atBottom && page?.last) && (
          <div className="floating latest">
            <IconButton icon={ArrowDown} label="Go to the latest message" onClick={() => go()} />
          </div>
        )}
      </div>
    </>
  );
}
