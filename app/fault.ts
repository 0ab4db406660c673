const MAX_PLACES = 8;
/** A code of the system's or of Node's. A server may put anything in an error's `code`. */
const SYSTEM_CODE = /^(E[A-Z]{2,14}|ERR_[A-Z_]{1,60})$/;
/** The end of a stack's line, in any browser's wording. */
const PLACE = /([\w.-]{1,60}:\d{1,9}:\d{1,9})\)?$/;

/** Fits whatever `describeFault` returns. */
export const FAULT = /^[\w$ .:<-]{1,1000}$/;

/**
 * An error as the log may hold it: its class, its code, and its places in the code under `root`. Never its message,
 * since a parser's quotes its input, a program's its arguments and a server's whatever it likes.
 */
export function describeFault(error: unknown, root: string): string {
  if (!(error instanceof Error)) return `a thrown ${typeof error}`;
  const code = 'code' in error && SYSTEM_CODE.test(String(error.code)) ? ` ${error.code}` : '';
  const places = (error.stack ?? '')
    .replace(error.message, '')
    .split('\n')
    .flatMap((line) => (line.includes(root) && PLACE.exec(line)?.[1]) || [])
    .slice(0, MAX_PLACES);
  return `${error.constructor.name}${code}${places.length > 0 ? ` at ${places.join(' < ')}` : ''}`;
}
