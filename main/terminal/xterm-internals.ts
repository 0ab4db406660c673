import type { IBufferCell, IBufferLine, Terminal } from '@xterm/headless';

/** A cell's attributes, or those that the next character will get. `fg` and `bg` each pack a colour and some flags. */
export interface Attributes extends IBufferCell {
  readonly fg: number;
  readonly bg: number;
  /** Left over from another cell unless `hasExtendedAttrs`. `_ext` packs the underline's style and colour. */
  readonly extended: { readonly urlId: number; readonly _ext: number };
  hasExtendedAttrs(): number;
}

export interface BufferState {
  readonly scrollTop: number;
  readonly scrollBottom: number;
  readonly savedX: number;
  /** Counted from the top of the history. */
  readonly savedY: number;
  readonly savedCurAttrData: Attributes;
}

interface Internals {
  readonly buffers: { readonly normal: BufferState; readonly alt: BufferState };
  readonly coreService: {
    readonly isCursorHidden: boolean;
    readonly decPrivateModes: { readonly cursorStyle?: 'block' | 'underline' | 'bar'; readonly cursorBlink?: boolean };
  };
  readonly coreMouseService: { readonly activeEncoding: 'DEFAULT' | 'SGR' | 'SGR_PIXELS' };
  readonly _inputHandler: { readonly _curAttrData: Attributes; parse(text: string): void };
  readonly _oscLinkService: { getLinkData(id: number): { readonly id: number; readonly uri: string } | undefined };
  readonly _charsetService: {
    readonly glevel: number;
    readonly _charsets: readonly (Readonly<Record<string, string>> | undefined)[];
  };
}

/** The state that xterm.js has no API for. The snapshot tests fail if an upgrade moves any of it. */
export function internalsOf(terminal: Terminal): Internals {
  return (terminal as unknown as { _core: Internals })._core;
}

interface Rows {
  ybase: number;
  ydisp: number;
  savedY: number;
  readonly lines: { set(y: number, line: undefined): void; trimStart(count: number): void };
}

/** Frees the top of the history. A smaller `scrollback` would too, but moves the cursor and resets the scroll region. */
export function dropOldestRows(terminal: Terminal, count: number): void {
  const buffer = internalsOf(terminal).buffers.normal as unknown as Rows;
  for (let y = 0; y < count; y++) buffer.lines.set(y, undefined);
  buffer.lines.trimStart(count);
  for (const row of ['ybase', 'ydisp', 'savedY'] as const) buffer[row] = Math.max(0, buffer[row] - count);
}

const HAS_EXTENDED = 0x10000000;
const ONE_COLUMN = 1 << 22;

/**
 * The narrow characters from `x` on that look like the cell before them, one to a cell. Reading the line's memory makes
 * a snapshot several times quicker than asking for each cell.
 */
export function runFrom(line: IBufferLine, x: number, end: number): string {
  // Three numbers for each cell: its width and character, `fg` and `bg`.
  const data = (line as unknown as { _line: { _data: Uint32Array } })._line._data;
  const fg = data[3 * x - 2];
  const bg = data[3 * x - 1] ?? 0;
  const codes: number[] = [];
  for (let at = 3 * x; at < 3 * end && !(bg & HAS_EXTENDED) && data[at + 1] === fg && data[at + 2] === bg; at += 3) {
    const code = (data[at] ?? 0) - ONE_COLUMN;
    if (code <= 0 || code > 0xffff) break;
    codes.push(code);
  }
  return String.fromCharCode(...codes);
}
