import type { IBuffer, IBufferLine, Terminal } from '@xterm/headless';
import { drawInputModes, drawRow, moveTo } from './draw';
import { Pen } from './pen';
import { type Attributes, type BufferState, internalsOf } from './xterm-internals';

/**
 * Output that leaves a fresh terminal of the same size as this one is. xterm's serialize addon will not do: it drops
 * links, scroll regions, the saved cursor and the cursor's shape, and bold text that follows dim.
 */
export function snapshotOf(terminal: Terminal, history = true): string {
  const { buffer, modes } = terminal;
  const { buffers, _inputHandler, _charsetService } = internalsOf(terminal);
  const pen = new Pen(terminal);
  const alternate = buffer.active.type === 'alternate';
  return [
    drawBuffer(terminal, buffer.normal, buffers.normal, pen, history ? 0 : buffer.normal.baseY),
    alternate ? `\x1b[?47h\x1b[H${drawBuffer(terminal, buffer.alternate, buffers.alt, pen)}` : '',
    modes.originMode ? '\x1b[?6h' : '',
    drawCursor(terminal, modes.originMode ? (alternate ? buffers.alt : buffers.normal).scrollTop : 0, pen),
    pen.to(_inputHandler._curAttrData),
    drawInputModes(terminal),
    modes.insertMode ? '\x1b[4h' : '',
    modes.wraparoundMode ? '' : '\x1b[?7l',
    modes.reverseWraparoundMode ? '\x1b[?45h' : '',
    // The line-drawing set, as curses uses it.
    ...['(', ')'].map((slot, level) => (_charsetService._charsets[level]?.q === '─' ? `\x1b${slot}0` : '')),
    _charsetService.glevel === 1 ? '\x0e' : '',
  ].join('');
}

function drawBuffer({ cols, rows }: Terminal, buffer: IBuffer, state: BufferState, pen: Pen, from = 0): string {
  const parts: string[] = [];
  let above: IBufferLine | undefined;
  for (let y = from; y < buffer.baseY + rows; y++) {
    const line = buffer.getLine(y) as IBufferLine;
    // A row that scrolls in is filled with the pen's background, which at a wrap is that of its first character.
    if (above) parts.push(line.isWrapped ? wrap(above, line, cols, pen) : `${pen.plain()}\r\n`);
    parts.push(drawRow(line, cols, pen, !line.isWrapped));
    above = line;
  }
  parts.push(
    `${moveTo(state.savedX, Math.max(0, state.savedY - buffer.baseY))}${pen.to(state.savedCurAttrData)}\x1b7`,
    `${pen.plain()}\x1b[${state.scrollTop + 1};${state.scrollBottom + 1}r`,
  );
  return parts.join('');
}

/** Only a character that does not fit marks the next row as wrapped, so blanks at the break are stood in for. */
function wrap(above: IBufferLine, line: IBufferLine, cols: number, pen: Pen): string {
  const last = above.getCell(lastColumn(above, cols)) as Attributes;
  if (last.getCode() === 0) return `\x1b[${cols}G${pen.to(last)}  \x1b[A\x1b[${cols}G\x1b[X\x1b[B\r`;
  const first = line.getCell(0);
  return first?.getCode() && first.getWidth() > 0 ? '' : ' \r';
}

function drawCursor({ cols, buffer: { active } }: Terminal, top: number, pen: Pen): string {
  const line = active.getLine(active.baseY + active.cursorY) as IBufferLine;
  const x = Math.min(active.cursorX, cols - 1);
  const last = line.getCell(lastColumn(line, cols)) as Attributes;
  if (active.cursorX < cols) return moveTo(x, active.cursorY - top);
  // Past the last column, where only writing that column leaves a cursor.
  const written = moveTo(lastColumn(line, cols), active.cursorY - top) + pen.to(last) + (last.getChars() || ' ');
  // It stays there when the row is erased.
  return line.translateToString(true) === '' ? `${written}\x1b[1K` : written;
}

/** Where the row's last character starts, which may be a wide one. */
function lastColumn(line: IBufferLine, cols: number): number {
  return line.getCell(cols - 2)?.getWidth() === 2 ? cols - 2 : cols - 1;
}
