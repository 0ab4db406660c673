import { useEffect, useMemo, useRef, useState } from 'react';

/** How near the end, in pixels, counts as being there. */
const SLACK = 8;
const USER_INPUT = ['wheel', 'pointerdown', 'keydown', 'touchstart'];

interface Pin {
  /** Call it when the list's height has changed. */
  keep(): void;
  set(pinned: boolean): void;
}

const atEnd = (list: HTMLElement): boolean => list.scrollHeight - list.scrollTop - list.clientHeight <= SLACK;

/** Keeps a `live` list at its end as it grows, until the user scrolls away. Scrolling back pins it again. */
export function usePinned(list: HTMLElement | null, live: boolean): [pinned: boolean, Pin] {
  const [pinned, setPinned] = useState(true);
  // The list scrolls by itself as it measures rows, which must not count as the user's doing.
  const state = useRef({ pinned, touched: false, list, live }).current;
  Object.assign(state, { list, live });

  const pin = useMemo((): Pin => {
    const set = (wanted: boolean): void => {
      state.pinned = wanted;
      state.touched = false;
      setPinned(wanted);
    };
    const keep = (): void =>
      void requestAnimationFrame(() => {
        if (!state.list || !state.live) return;
        if (state.pinned) state.list.scrollTo({ top: state.list.scrollHeight });
        if (atEnd(state.list)) set(true);
      });
    return { set, keep };
  }, [state]);

  useEffect(() => {
    if (!list) return;
    const listening = new AbortController();
    const options = { passive: true, signal: listening.signal };
    for (const type of USER_INPUT) list.addEventListener(type, () => Object.assign(state, { touched: true }), options);
    const scrolled = (): void => {
      if (!state.touched) return;
      state.pinned = state.live && atEnd(list);
      setPinned(state.pinned);
    };
    list.addEventListener('scroll', scrolled, options);
    const resizes = new ResizeObserver(pin.keep);
    resizes.observe(list);
    return () => {
      listening.abort();
      resizes.disconnect();
    };
  }, [list, state, pin]);

  return [pinned, pin];
}
