/** tmux gives each colour a sequence of its own, and carries attributes from one line to the next. */
const ATTRIBUTES = /\x1b\[([\d;:]*)m/g;
const BACKGROUND = /^(4[0-8]|10[0-7])\b/;
const COLOUR = /^[345]8;/;

/** Draws the lines of a `capture-pane -eJ`. `end` says how the last one meets whatever is drawn next. */
export function drawLines(captured: readonly string[], end?: 'newline' | 'wraps'): string {
  let background = '';
  let inverse = false;
  const drawn = captured.map((line, index) => {
    const carried = background;
    for (const [sequence, list = ''] of line.matchAll(ATTRIBUTES)) {
      const codes = COLOUR.test(list) ? [] : list.split(';');
      if (BACKGROUND.test(list)) background = sequence;
      else if (list === '49' || codes.includes('0')) background = '';
      inverse = codes.includes('7') || (inverse && !codes.includes('0'));
    }
    // A row that scrolls in is filled with the background in force.
    if (background) return `${carried}${line}\x1b[49m`;
    const spacesCount = inverse || (end === 'wraps' && index === captured.length - 1);
    return carried + (spacesCount ? line : withoutPadding(line));
  });
  return `${drawn.join('\r\n')}\x1b[m${end === 'newline' ? '\r\n' : ''}`;
}

/** Draws one row of a `capture-pane -eN` over the cursor's row. */
export function drawRowAgain(rows: readonly string[], y: number): string {
  const carried = rows.slice(0, y).join('').match(ATTRIBUTES) ?? [];
  return `\r${carried.join('')}${rows[y] ?? ''}\x1b[m`;
}

/** tmux pads a line with spaces, which would wrap in a narrower pane. */
function withoutPadding(line: string): string {
  let end = line.length;
  while (line[end - 1] === ' ') end--;
  return line.slice(0, end);
}
