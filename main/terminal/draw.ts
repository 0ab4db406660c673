import type { IBufferLine, Terminal } from '@xterm/headless';
import type { Pen } from './pen';
import { type Attributes, internalsOf, runFrom } from './xterm-internals';

const MOUSE_MODES = { x10: 9, vt200: 1000, drag: 1002, any: 1003 } as const;
const BLINKING_CURSORS = { block: 1, underline: 3, bar: 5 } as const;

export const moveTo = (x: number, y: number): string => `\x1b[${y + 1};${x + 1}H`;

/** Draws a line's first `cols` cells from the left edge. Blanks are stepped over where the row is known to be `clean`. */
export function drawRow(line: IBufferLine, cols: number, pen: Pen, clean = true): string {
  const cell = line.getCell(0) as Attributes;
  const end = Math.min(cols, line.length);
  let drawn = '';
  for (let x = 0; x < end; ) {
    line.getCell(x, cell);
    const chars = cell.getChars();
    const width = cell.getWidth();
    if (chars !== '' && x + width <= end) {
      // A mark with a cell of its own would join the character before it, but for a sequence between them.
      drawn += (width === 0 ? `\x1b[${x + 1}G` : '') + pen.to(cell) + chars;
      x += width || 1;
      const run = width === 1 ? runFrom(line, x, end) : '';
      drawn += run;
      x += run.length;
      continue;
    }
    const { bg } = cell;
    const start = x;
    const erases = !clean || !cell.isBgDefault();
    if (erases) drawn += pen.to(cell);
    do x++;
    while (x < end && line.getCell(x, cell)?.getCode() === 0 && cell.bg === bg);
    if (erases) drawn += `\x1b[${x - start}X`;
    if (x < end) drawn += `\x1b[${x - start}C`;
  }
  return drawn;
}

/** Draws a row so that it suits any width: blanks are spaces, and it runs on into `next` if that is the same line. */
export function drawFlowing(line: IBufferLine, next: IBufferLine, cols: number, pen: Pen): string {
  const last = line.getCell(cols - 1) as Attributes;
  const cell = line.getCell(0) as Attributes;
  const isMargin = (x: number): boolean =>
    line.getCell(x, cell)?.getCode() === 0 && cell.getWidth() === 1 && cell.bg === last.bg;
  let end = cols;
  const first = next.getCell(0) as Attributes;
  // A wide character that did not fit has left a blank, of its own colour.
  if (next.isWrapped) end -= Number(first.getWidth() === 2 && first.bg === last.bg && isMargin(cols - 1));
  else while (end > 0 && isMargin(end - 1)) end--;

  let drawn = '';
  for (let x = 0; x < end; ) {
    const width = (line.getCell(x, cell) as Attributes).getWidth();
    const chars = cell.getChars();
    const run = chars && width === 1 ? runFrom(line, x + 1, end) : '';
    drawn += chars ? pen.to(cell) + chars + run : `${pen.behind(cell)} `;
    x += (width || 1) + run.length;
  }
  if (next.isWrapped) return drawn;
  return `${drawn}${end < cols ? pen.behind(last) : pen.plain()}\x1b[K${pen.plain()}\r\n`;
}

/** Sets the modes that decide what a terminal sends and how its cursor looks, whatever they were. */
export function drawInputModes(terminal: Terminal): string {
  const { modes } = terminal;
  const { coreService, coreMouseService } = internalsOf(terminal);
  const { cursorStyle, cursorBlink } = coreService.decPrivateModes;
  const states = Object.entries({
    1: modes.applicationCursorKeysMode,
    25: !coreService.isCursorHidden,
    1004: modes.sendFocusMode,
    1006: coreMouseService.activeEncoding === 'SGR',
    1016: coreMouseService.activeEncoding === 'SGR_PIXELS',
    2004: modes.bracketedPasteMode,
    ...Object.fromEntries(Object.entries(MOUSE_MODES).map(([name, mode]) => [mode, modes.mouseTrackingMode === name])),
  });
  return [
    // Turning one mouse mode off turns off all, so those that are off go first.
    ...states.map(([mode, on]) => (on ? '' : `\x1b[?${mode}l`)),
    ...states.map(([mode, on]) => (on ? `\x1b[?${mode}h` : '')),
    modes.applicationKeypadMode ? '\x1b=' : '\x1b>',
    `\x1b[${cursorStyle ? BLINKING_CURSORS[cursorStyle] + (cursorBlink ? 0 : 1) : 0} q`,
  ].join('');
}
