import type { InputBox } from '../../../app/agent/signals';
import type { Screen, ScreenRow } from '../../terminal/screen';
import type { Typing } from '../adapter';
import { paste } from '../paste';

/** The columns that the prompt mark and its gap take. */
const MARGIN = 2;
/**
 * A paste reaches the model marked as pasted, not as the user's own words, if it has over 800 UTF-16 units or several
 * lines. In a short pane one line break is enough.
 */
const PIECE = /[^\n]{1,400}|\n/gu;
/** Unlike a line feed, this breaks the line in vim's normal mode too. */
const SHIFT_ENTER = '\x1b[13;2u';
/** The CLI lays out its box again for each piece. A message of more goes as one paste. */
const MAX_PIECES = 1000;
/** Sent alone, these end the CLI. */
const EXIT_WORD = /^(exit|quit|:w?q!?)$/i;

export const typing: Typing = { readInputBox, message, compact: `${paste('/compact')}\r` };

function message(text: string): string {
  // A leading `!` would run a shell command. Enter after a backslash makes a new line, and after a mention completes it.
  const guarded = `${text.startsWith('!') ? ' ' : ''}${text}${EXIT_WORD.test(text.trim()) ? '.' : ''} `;
  const pieces = guarded.match(PIECE) ?? [];
  if (pieces.length > MAX_PIECES) return `${paste(guarded)}\r`;
  return `${pieces.map((piece) => (piece === '\n' ? SHIFT_ENTER : paste(piece))).join('')}\r`;
}

/**
 * The box is the rows between two rules, the first with the prompt mark. The cursor says which rows those are, since the
 * conversation above and the status line below can hold anything, and it is in the box only when keys go there.
 */
function readInputBox({ rows, cursor, cols }: Screen): InputBox {
  const top = rows.findLastIndex((row, y) => y < cursor.y && isRule(row, cols));
  const bottom = rows.findIndex((row, y) => y > cursor.y && isRule(row, cols));
  const inside = rows.slice(top + 1, bottom === -1 ? undefined : bottom);
  const [first] = inside;
  if (top === -1 || !first) return 'hidden';
  if (/^!(\s|$)/.test(first.text) || /^─+ ↑ \d+ more /.test(rows[top]?.text ?? '')) return 'draft';
  if (!/^[❯>](\s|$)/.test(first.text)) return 'hidden';
  // Blanks and line breaks show only in where the cursor is and in how tall the box has grown.
  if (cursor.x > MARGIN || cursor.y > top + 1 || inside.some(holdsTypedText)) return 'draft';
  if (bottom === -1 || cursor.x < MARGIN) return 'hidden';
  return inside.slice(1).some((row) => row.text === '') ? 'draft' : 'empty';
}

/** A rule may carry the conversation's name. */
function isRule({ text }: ScreenRow, cols: number): boolean {
  return text.startsWith('─') && text.endsWith('─') && text.length >= cols / 2;
}

/** Placeholders and suggestions are dim, but for a first letter that is painted as the cursor. */
function holdsTypedText({ text, styles }: ScreenRow): boolean {
  const from = /^..i ?d/.test(styles) ? MARGIN + 1 : MARGIN;
  return text.split('').some((unit, x) => x >= from && unit.trim() !== '' && styles[x] !== 'd');
}
