import type { IBufferCell, Terminal } from '@xterm/headless';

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
  readonly _inputHandler: { readonly _curAttrData: Attributes };
  readonly _oscLinkService: { getLinkData(id: number): { readonly id?: string; readonly uri: string } | undefined };
  readonly _charsetService: {
    readonly glevel: number;
    readonly _charsets: readonly (Readonly<Record<string, string>> | undefined)[];
  };
}

/** The state that xterm.js has no API for. The snapshot tests fail if an upgrade moves any of it. */
export function internalsOf(terminal: Terminal): Internals {
  return (terminal as unknown as { _core: Internals })._core;
}
