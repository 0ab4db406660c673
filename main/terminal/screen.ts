export interface ScreenRow {
  /** Without trailing blanks. */
  readonly text: string;
  /** One letter for each UTF-16 unit of `text`: `d` dim, `i` inverse and not dim, otherwise a space. */
  readonly styles: string;
}

/** The live screen of a pane, wherever its views have scrolled to. */
export interface Screen {
  readonly cols: number;
  readonly rows: readonly ScreenRow[];
  readonly cursor: { readonly x: number; readonly y: number; readonly visible: boolean };
  /** Whether the program has asked for pastes to be bracketed. */
  readonly takesPastes?: boolean;
}

export function screenText(screen: Screen): string {
  return screen.rows
    .map((row) => row.text)
    .join('\n')
    .trimEnd();
}
