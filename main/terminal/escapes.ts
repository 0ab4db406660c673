/** Focus reports, pointer movement and the wheel: the terminal sends these without the user pressing anything. */
const NOT_A_KEY = /\x1b\[[IO]|\x1b\[<(?:35|39|43|51|6[4-9]|[7-9]\d);\d+;\d+[Mm]|\x1b\[M[CGKS`-\x7f].{2}/gs;
/** An escape sequence that has begun and not ended. */
const UNFINISHED = /^\x1b(?:\[[0-?]*[ -/]*|\][^\x07\x18\x1a]*|[P^_X][^\x18\x1a]*|[ -/]*)$/;
/** Only inline images are longer, and no view shows those. */
const MAX_UNFINISHED = 64 * 1024;

export function hasKeyPress(input: string): boolean {
  return input.replace(NOT_A_KEY, '') !== '';
}

/** The escape sequence that is still open at the end of `output`, given the one that was open before it. */
export function unfinishedEscape(before: string, output: string): string {
  const start = output.lastIndexOf('\x1b');
  const tail = start === -1 ? before && before + output : output.slice(start);
  return tail.length <= MAX_UNFINISHED && UNFINISHED.test(tail) ? tail : '';
}
