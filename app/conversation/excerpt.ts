const LINE_LENGTH = 200;

/** Text as one short line. */
export function oneLine(text: string): string {
  const line = text
    .slice(0, 10 * LINE_LENGTH)
    .replace(/\s+/g, ' ')
    .trim();
  return line.length > LINE_LENGTH ? `${line.slice(0, LINE_LENGTH)}…` : line;
}
