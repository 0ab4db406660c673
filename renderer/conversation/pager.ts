import { createStore, type StoreApi } from 'zustand';
import type { Outline } from '../../app/conversation/entry';
import { joinPages } from '../../app/conversation/join-pages';
import type { Page, Source } from '../../app/protocol/conversation';
import { SECOND } from '../../app/quantities';
import { messageOf } from '../../app/refusal';
import { call } from '../engine/connection';

const RETRY_AFTER = 2 * SECOND;
const OUTLINE_AFTER = SECOND / 2;
const NO_OUTLINE: Outline = { rewound: [], compactions: [] };

export interface Loaded {
  /** The pages read so far, as one. */
  readonly page: Page | null;
  /** Where the first of them started, and a number that changes when they are replaced rather than added to. */
  readonly origin: number;
  readonly generation: number;
  /** The position for which they were read. Undefined is the end. */
  readonly focus: number | undefined;
  readonly outline: Outline;
  readonly error: string | undefined;
}

/** Holds one unbroken stretch of a conversation, and grows it at either end. */
interface Pager {
  readonly store: StoreApi<Loaded>;
  earlier(): void;
  later(): void;
  /** Makes the stretch hold `position`, or the end. */
  reach(position?: number): Promise<void>;
  /** Keeps up with the transcript, until the function that it returns is called. */
  follow(): () => void;
}

export function createPager(source: Source): Pager {
  const store = createStore<Loaded>(() => ({
    page: null,
    origin: 0,
    generation: 0,
    focus: undefined,
    outline: NO_OUTLINE,
    error: undefined,
  }));
  const fail = (error: unknown): void => store.setState({ error: messageOf(error) });
  const shown = (): Page | null => store.getState().page;
  const before = (position?: number): Promise<Page> => call('conversation.before', { source, position });
  const after = (position: number): Promise<Page> => call('conversation.after', { source, position });
  let working: Promise<void> = Promise.resolve();

  /** Each change starts from what the last one left. */
  function inTurn(change: () => Promise<void>): Promise<void> {
    working = working.then(change).then(() => store.setState({ error: undefined }), fail);
    return working;
  }

  function readOutline(): void {
    const transcript = shown()?.transcript;
    call('conversation.outline', { source }).then(
      (outline) => shown()?.transcript === transcript && store.setState({ outline }),
      fail,
    );
  }

  function replace(page: Page, focus?: number): void {
    const { generation, outline } = store.getState();
    const same = page.transcript === shown()?.transcript;
    store.setState({
      page,
      focus,
      origin: page.from,
      generation: generation + 1,
      outline: same ? outline : NO_OUTLINE,
    });
    // It takes a pass over the whole file, which must not compete with showing the page.
    setTimeout(readOutline, page.from === 0 ? 0 : OUTLINE_AFTER);
  }

  async function add(to: Page, added: Page): Promise<void> {
    const page = added.size < to.size ? null : joinPages(to, added);
    if (page) store.setState({ page });
    else replace(await before());
  }

  async function catchUp(): Promise<void> {
    const page = shown();
    if (!page) return replace(await before());
    const added = await after(page.to);
    await add(page, added);
    if (added.entries.some(({ kind }) => kind === 'user' || kind === 'compaction')) readOutline();
  }

  /** Runs only if nothing else has moved that end of the stretch meanwhile. */
  function grow(end: 'from' | 'to', change: (page: Page) => Promise<void>): void {
    const asked = shown()?.[end];
    void inTurn(async () => {
      const page = shown();
      if (page && page[end] === asked) await change(page);
    });
  }

  async function follow(signal: AbortSignal): Promise<void> {
    while (!signal.aborted) {
      const page = shown();
      // After an error it reads again at once, or the error would stay until the next change.
      const changed =
        page && !store.getState().error
          ? await call('conversation.changed', { source, transcript: page.transcript, size: page.size }).catch(
              () => true,
            )
          : true;
      // A reader who has jumped back is brought only as far as they scroll.
      const wanted = changed && shown()?.last !== false;
      if (wanted && !signal.aborted) await inTurn(catchUp);
      if (store.getState().error || (changed && !wanted)) await new Promise((done) => setTimeout(done, RETRY_AFTER));
    }
  }

  return {
    store,
    earlier: () => grow('from', async (page) => add(page, await before(page.from))),
    later: () => grow('to', catchUp),
    reach: (position) =>
      inTurn(async () => {
        const page = shown();
        if (position === undefined) return page?.last ? undefined : replace(await before());
        if (page && position >= page.from && (page.last || position < page.to)) return;
        // A position may be that of a result or a summary, at which no page starts.
        const earlier = await before(position);
        const cut = earlier.entries.findLast(({ kind }) => ['user', 'assistant', 'tool-call'].includes(kind));
        const head = { ...earlier, to: cut?.position ?? earlier.from };
        let joined = joinPages(head, await after(head.to));
        while (joined && !joined.last && joined.to <= position) joined = joinPages(joined, await after(joined.to));
        if (joined) replace(joined, position);
        else replace(await before());
      }),
    follow() {
      const following = new AbortController();
      void follow(following.signal);
      return () => following.abort();
    },
  };
}
