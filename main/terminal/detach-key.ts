/** As in dtach and abduco. A terminal takes it to mean "quit now", so no CLI gives it a job. */
export const DETACH_KEY = { name: 'Ctrl+\\', code: '\x1c' } as const;

const PASTE_START = '\x1b[200~';
const PASTE_END = '\x1b[201~';

/** Returns a function that finds the detach key in each next piece of input, or gives -1. In a paste it is text. */
export function detachKeyFinder(): (input: string) => number {
  let pasting = false;
  /** A paste's marker may be split between two pieces. */
  let tail = '';
  return (input) => {
    const before = tail;
    tail = (before + input).slice(1 - PASTE_END.length);
    for (const { 0: found, index } of (before + input).matchAll(/\x1b\[20[01]~|\x1c/g)) {
      if (found !== DETACH_KEY.code) pasting = found === PASTE_START;
      else if (!pasting && index >= before.length) return index - before.length;
    }
    return -1;
  };
}
