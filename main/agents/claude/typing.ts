import type { InputBox } from '../../../app/agent/signals';
import type { Screen, ScreenRow } from '../../terminal/screen';
import type { Typing } from '../adapter';
import { paste } from '../shared/screen/paste';
import { guardStart } from '../shared/screen/prompt-guard';

/** The columns that the prompt mark and its gap take. */
const MARGIN = 2;
/**
 * A paste reaches the model marked as pasted, not as the user's own words, if it has over 800 UTF-16 units or several
 * lines. In a short pane one line break is enough.
 */
const PIECE = /[^\n]{1,400}|\n/gu;
/** Unlike a line feed, this breaks the line in vim's normal mode too. */
const SHIFT_ENTER = '\x1b[13;2u';
/**
 * A terminal hands over no more at once. More could be cut inside a key's sequence, which a busy CLI then takes for
 * text, so a longer message goes as one paste.
 */
const MAX_PIECED_BYTES = 4000;
/** Sent alone, these end the CLI. */
const EXIT_WORD = /^(exit|quit|:w?q!?)$/i;

const COMMANDS =
  `add-dir advisor agents allowed-tools artifacts auto-mode-setup autocompact background batch branch btw bug cd
  changelog checkpoint chrome claude-api clear code-review color compact config context continue copy cost dataviz
  debug deep-research desktop diff doctor effort exit export extra-usage fast feedback fewer-permission-prompts focus
  fork goal help hooks ide init insights install-github-app keybindings list-agents login logout loop mcp memory
  mobile model new output-style permissions plan plugin plugin-authoring plugins powerup pr-comments privacy-settings
  quit radio rc recap release-notes reload-plugins reload-skills remote-control rename reset resume review rewind run
  run-skill-generator sandbox schedule scroll-speed security-review settings simplify skills stats status statusline
  stickers subtask tasks team-onboarding teleport terminal-setup theme todos tui ultrareview undo update-config
  upgrade usage verify vim voice workflow-authoring workflows`.split(/\s+/);

export const typing: Typing = { readInputBox, message, compact };

/** Pasted as one with long instructions, the command would go to the model as a prompt. */
function compact(instructions: string): string {
  const line = instructions.replace(/[\s\p{Cc}]+/gu, ' ').trim();
  return line === '' ? `${paste('/compact')}\r` : `${paste('/compact ')}${paste(`${line} `)}\r`;
}

function message(text: string, commands: readonly string[] = []): string {
  // Enter after a backslash makes a new line, and after a mention completes it.
  const guarded = `${guardStart(text, [...COMMANDS, ...commands])}${EXIT_WORD.test(text.trim()) ? '.' : ''} `;
  const pieces = guarded.match(PIECE) ?? [];
  const pieced = pieces.map((piece) => (piece === '\n' ? SHIFT_ENTER : paste(piece))).join('');
  return `${Buffer.byteLength(pieced) > MAX_PIECED_BYTES ? paste(guarded) : pieced}\r`;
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
