import type { InputBox } from '../../../app/agent/signals';
import type { Screen } from '../../terminal/screen';

const EDGE = '┃';
const FOOT = '╹';
/** From the edge to where text starts. */
const INDENT = 3;
const PLACEHOLDER = /^Ask anything(…|\.\.\.)/;

/**
 * The box is a left edge down to its foot: a blank row, the text, another blank row and the name of the agent. An
 * overlay takes the cursor out of it, and a permission dialog takes its place.
 */
export function readInputBox({ rows, cursor }: Screen): InputBox {
  const line = (y: number): string => rows[y]?.text ?? '';
  const foot = rows.findLastIndex(({ text }) => text.trimStart().startsWith(FOOT));
  const left = line(foot).indexOf(FOOT);
  const top = rows.findLastIndex(({ text }, y) => y < foot && text[left] !== EDGE) + 1;
  if (foot === -1 || !cursor.visible || cursor.y <= top || cursor.y > foot - 3) return 'hidden';

  // A side bar may share these rows, to the right of the rule that runs from the foot.
  const width = /^╹▀+/.exec(line(foot).slice(left))?.[0].length;
  const inside = (y: number): string => line(y).slice(left + INDENT, width && left + width);
  const text = inside(cursor.y).trim();
  const blank = cursor.y === foot - 3 && cursor.x === left + INDENT && (text === '' || PLACEHOLDER.test(text));
  // After `!` the box is empty, and what goes into it is run in the shell.
  return blank && cursor.y === top + 1 && !/^Shell\b/.test(inside(foot - 1)) ? 'empty' : 'draft';
}
