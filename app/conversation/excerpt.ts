const LINE_LENGTH = 200;

/** Text as one short line. */
export function oneLine(text: string): string {
  const line = text
    .slice(0, 10 * LINE_LENGTH)
    .replace(/\s+/g, ' ')
    .trim();
  return line.length > LINE_LENGTH ? `${line.slice(0, LINE_LENGTH)}…` : line;
}

/** More than anyone reads in a pane, and little enough to lay out at once. */
const SHOWN_LENGTH = 100_000;

export function shownPart(text: string): string {
  const rest = text.length - SHOWN_LENGTH;
  return rest > 0 ? `${text.slice(0, SHOWN_LENGTH)}\n\n… and ${rest.toLocaleString('en-US')} more characters` : text;
}
