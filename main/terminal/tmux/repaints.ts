import { setTimeout as sleep } from 'node:timers/promises';

/** Bytes of output between repaints. tmux keeps up to twice as many, and someone who is watching sees a flicker. */
const REPAINT_AFTER = { hidden: 1024 * 1024, watched: 16 * 1024 * 1024 };
/** Long enough for a program to notice that it is narrower. */
const NARROW_FOR = 200;

export interface Repaintable {
  isFullScreen(): Promise<boolean>;
  /** Sets its width to this many columns less than it should be. */
  narrow(by: number): void;
}

/**
 * tmux 3.6 and older never free a coloured or wide cell that is erased, until its row scrolls away or is cleared whole.
 * On the alternate screen no row scrolls away, and a streaming Codex costs 7 MB a minute. A change of width makes such
 * a program clear its rows. Returns the function to call with each piece of output.
 */
export function repaints(pane: Repaintable): (bytes: number, watched: boolean) => void {
  let written = 0;
  const repaint = async (): Promise<void> => {
    if (!(await pane.isFullScreen())) return;
    pane.narrow(1);
    await sleep(NARROW_FOR);
    pane.narrow(0);
  };
  return (bytes, watched) => {
    written += bytes;
    if (written < REPAINT_AFTER[watched ? 'watched' : 'hidden']) return;
    written = 0;
    // It fails only if the pane has gone.
    void Promise.allSettled([repaint()]);
  };
}
