import { moveTo } from '../draw';
import { drawLines, drawRowAgain } from './captured-lines';
import { unescapeOutput } from './syntax';

/** The pane option in which we keep the modes that tmux does not report. */
export const MODES_OPTION = '@modes';
/** Focus reports and bracketed paste. */
export const UNREPORTED_MODES = ['1004', '2004'];

/** A shell gives a program that a signal ended this code, plus the signal's number. */
export const KILLED = 128;

const MODE_FLAGS = {
  keypad_cursor_flag: '?1',
  wrap_flag: '?7',
  cursor_flag: '?25',
  keypad_flag: '?66',
  mouse_standard_flag: '?1000',
  mouse_button_flag: '?1002',
  mouse_all_flag: '?1003',
  mouse_sgr_flag: '?1006',
  insert_flag: '4',
} as const;

const FIELDS = [
  ...(Object.keys(MODE_FLAGS) as (keyof typeof MODE_FLAGS)[]),
  'origin_flag',
  'history_size',
  'pane_width',
  'cursor_x',
  'cursor_y',
  'alternate_on',
  'alternate_saved_x',
  'alternate_saved_y',
  'scroll_region_upper',
  'scroll_region_lower',
  'pane_dead',
  'pane_dead_status',
  'pane_dead_signal',
  MODES_OPTION,
] as const;

export interface Redraw {
  /** Written to a terminal of the pane's size, this leaves it as the pane is. */
  readonly data: string;
  readonly modes: readonly string[];
  readonly dead: boolean;
  /** Null until tmux has reaped the program, and before 3.3 for one that a signal ended. */
  readonly exitCode: number | null;
}

/** Run these together, and give their replies to `redrawOf`. */
export function captureCommands(pane: string, history = true): string[] {
  const capture = `capture-pane -p -t ${pane}`;
  return [
    `display-message -p -t ${pane} "${FIELDS.map((field) => `#{${field}}`).join('|')}"`,
    // A pane's title begins as the machine's name.
    `display-message -p -t ${pane} "#{?#{==:#{pane_title},#{host}},,#{pane_title}}"`,
    `${capture} -eJ -S ${history ? '-' : -1} -E -1`,
    // One line if the last row of history wraps onto the screen, and otherwise two.
    `${capture} -J -S -1 -E 0`,
    `${capture} -eJ`,
    // The same, a row to a line.
    `${capture} -eN`,
    // The screen under the alternate one.
    `${capture} -eJaq`,
    // An escape sequence that has begun and not ended.
    `${capture} -PC`,
  ];
}

export function redrawOf([
  state = [],
  title = [],
  above = [],
  seam = [],
  visible = [],
  rows = [],
  under = [],
  pending = [],
]: string[][]): Redraw {
  const values = state[0]?.split('|') ?? [];
  const text = (field: (typeof FIELDS)[number]): string => values[FIELDS.indexOf(field)] ?? '';
  const of = (field: (typeof FIELDS)[number]): number => Number(text(field));
  const modes = text(MODES_OPTION).split(',').filter(Boolean);

  // With no history, tmux gives the first row in its place.
  const history = of('history_size') > 0 ? drawLines(above, seam.length > 1 ? 'newline' : 'wraps') : '';
  const saved = moveTo(of('alternate_saved_x'), of('alternate_saved_y'));
  const screens = of('alternate_on')
    ? [drawLines(under), saved, '\x1b[?1049h\x1b[H', drawLines(visible)]
    : [drawLines(visible)];
  const top = of('scroll_region_upper');
  const flags = Object.entries(MODE_FLAGS).map(([field, mode]) => ({
    mode,
    on: of(field as keyof typeof MODE_FLAGS) === 1,
  }));
  const data = [
    '\x18\x1bc',
    history,
    ...screens,
    `\x1b[${top + 1};${of('scroll_region_lower') + 1}r`,
    of('origin_flag') ? '\x1b[?6h' : '',
    moveTo(of('cursor_x'), of('cursor_y') - (of('origin_flag') ? top : 0)),
    // Only writing the last column leaves a cursor past it.
    of('cursor_x') < of('pane_width') ? '' : drawRowAgain(rows, of('cursor_y')),
    // Turning one mouse mode off turns off all, so those that are off go first.
    ...flags.flatMap(({ mode, on }) => (on ? [] : `\x1b[${mode}l`)),
    ...flags.flatMap(({ mode, on }) => (on ? `\x1b[${mode}h` : [])),
    ...modes.map((mode) => `\x1b[?${mode}h`),
    title[0] ? `\x1b]2;${title[0]}\x07` : '',
    unescapeOutput(Buffer.from(pending.join(''))).toString(),
  ].join('');

  const killed = text('pane_dead_signal') ? KILLED + (of('pane_dead_signal') || 0) : null;
  return {
    data,
    modes,
    dead: of('pane_dead') === 1,
    exitCode: text('pane_dead_status') ? of('pane_dead_status') : killed,
  };
}
