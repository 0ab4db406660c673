import type { InputBox } from '../../../app/agent/signals';
import type { Screen } from '../../terminal/screen';
import type { Typing } from '../adapter';
import { lowestBox } from '../shared/screen/lowest-box';
import { enterCompact, pasteAndEnter } from '../shared/screen/paste';
import { guardStart } from '../shared/screen/prompt-guard';

/** A mode, such as the shell's, is named in the top edge. */
const TOP = /^\s*[╭├].*[╮┤]$/;
const BOTTOM = /^\s*╰.*╯$/;
const FIRST_LINE = /^(\s*│ [>!] )(.*?)\s*│$/;

export const typing: Typing = {
  readInputBox,
  // Kimi runs its commands even after a space, so none need be named.
  message: (text) => pasteAndEnter(guardStart(text, [])),
  compact: enterCompact,
  interrupt: ['\x1b'],
};

/** Kimi paints a cursor of its own. It parks the hidden one there too, for as long as keys go to the box. */
function readInputBox({ rows, cursor }: Screen): InputBox {
  const box = lowestBox(rows, TOP, BOTTOM);
  if (!box) return 'hidden';
  const { top, bottom } = box;
  const [, prompt, text] = FIRST_LINE.exec(rows[top + 1]?.text ?? '') ?? [];
  if (prompt === undefined || cursor.y <= top || cursor.y >= bottom) return 'hidden';
  // A side question's panel joins the box from above, and would get what is typed.
  if (rows[top]?.text.includes('├')) return 'hidden';
  return bottom - top === 2 && prompt.includes('>') && text === '' && cursor.x === prompt.length ? 'empty' : 'draft';
}
