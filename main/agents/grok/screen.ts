import type { InputBox } from '../../../app/agent/signals';
import type { Screen } from '../../terminal/screen';
import type { Typing } from '../adapter';
import { type Edges, lowestBox } from '../shared/screen/lowest-box';
import { enterCompact, pasteAndEnter } from '../shared/screen/paste';
import { guardStart } from '../shared/screen/prompt-guard';
import type { Activity } from '../shared/screen/screen-activity';

const TOP = /^\s*╭─.*╮$/;
const BOTTOM = /^\s*╰─.*╯$/;
const ONE_LINE = /^(\s*│ ❯ )(.*?)\s*│$/;
const CHOICE = /^\s*┃\s+\d+ [([].[)\]] /;
const SPINNER = /^\s*[⠁-⣿] |\[stop]/;

export const typing: Typing = {
  readInputBox,
  // Grok runs its commands even after a space, so none need be named.
  message: (text) => pasteAndEnter(guardStart(text, [])),
  compact: enterCompact,
  // In the input box Ctrl+C would clear a draft and leave the turn running, so Tab steps out of it and back.
  interrupt: ['\t\x03\t'],
};

/** The rows of the lowest rounded box, which is the input box when no more than the footer is under it. */
function findBox({ rows }: Screen): (Edges & { footer: string }) | null {
  const box = lowestBox(rows, TOP, BOTTOM);
  if (!box) return null;
  const below = rows.slice(box.bottom + 1).map(({ text }) => text);
  if (below.some((text) => text.includes('┃'))) return null;
  return { ...box, footer: below.join('\n') };
}

/** An overlay, or focus on the scrollback, takes the cursor out of the box. */
function readInputBox(screen: Screen): InputBox {
  const { cursor, rows } = screen;
  const box = findBox(screen);
  if (!box || !cursor.visible || cursor.y <= box.top || cursor.y >= box.bottom) return 'hidden';
  const [, prompt, text] = ONE_LINE.exec(rows[cursor.y]?.text ?? '') ?? [];
  if (box.bottom - box.top > 2 || cursor.x !== prompt?.length) return 'draft';
  return text === '' || box.footer.includes(':accept suggestion') ? 'empty' : 'draft';
}

/** The title is no guide: its spinner stays after a turn is cancelled or fails. */
export function readActivity(screen: Screen): Activity | null {
  const box = findBox(screen);
  if (!box) return screen.rows.some(({ text }) => CHOICE.test(text)) ? { activity: 'blocked' } : null;
  const status = screen.rows.slice(Math.max(0, box.top - 2), box.top);
  const working = box.footer.includes('Ctrl+c:cancel') || status.some(({ text }) => SPINNER.test(text));
  return { activity: working ? 'working' : 'idle' };
}
