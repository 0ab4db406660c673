import type { Screen } from '../../../terminal/screen';

/** The rows of a box's two edges. */
export interface Edges {
  readonly top: number;
  readonly bottom: number;
}

/** The last row that matches `lower`, and the nearest above it that matches `upper`. */
export function lowestBox(rows: Screen['rows'], upper: RegExp, lower = upper): Edges | null {
  const bottom = rows.findLastIndex(({ text }) => lower.test(text));
  const top = rows.findLastIndex(({ text }, y) => y < bottom && upper.test(text));
  return top === -1 ? null : { top, bottom };
}
