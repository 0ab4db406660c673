import type { InputBox } from '../../../app/agent/signals';
import type { Screen, ScreenRow } from '../../terminal/screen';
import type { Typing } from '../adapter';
import { paste } from '../shared/screen/paste';
import { guardStart } from '../shared/screen/prompt-guard';

/** `»` at the highest reasoning effort, `!` in shell mode. */
const PROMPT = /^[›»!]( |$)/;
const PROMPT_WIDTH = 2;
/** Separates a side chat from the main one. */
const DIVIDER = '│';
/** Single dots that twinkle in the blank cells of a new conversation's input box. */
const SPARKLES = /[⠁⠂⠄⠈⠐⠠⡀⢀]/g;
/**
 * While it loads a thread, Codex reports that it is idle and shows a stand-in box, which keeps text and drops the key
 * that submits it. Only the bare footer gives it away.
 */
const STAND_IN_FOOTER = /^\s*\? for shortcuts(?!.*context)/;
/** A user can add none. */
const COMMANDS =
  `agent agents approvals approve apps archive btw cd clear compact config copy daemon daybreak debug-config delete
  diff exit experimental export fast feedback fork goal hooks ide import init keymap logout mcp memories mention model
  new permissions personality pets plan plugins presets ps pwd quit raw rc recap rename resume review rollout side
  skills status statusline stop subagents theme title tui usage vim voice warnings worktree`.split(/\s+/);

/**
 * Tab submits when idle and, unlike Enter, answers no dialog. The space closes the popup of a trailing `/command`,
 * `$skill` or `@file`, which Tab would only complete.
 */
function submit(text: string): string {
  return `${paste(`${text} `)}\t`;
}

export const typing: Typing = {
  readInputBox,
  message: (text) => submit(guardStart(text, COMMANDS)),
  compact: () => submit('/compact'),
  interrupt: ['\x1b'],
};

/** A dialog marks its selected row with `›` too, so the box is known by the cursor, which dialogs hide. */
function readInputBox(screen: Screen): InputBox {
  const { cursor } = screen;
  const rows = screen.rows.map((row) => ({ ...row, text: row.text.replace(SPARKLES, ' ') }));
  // The last row is the footer, where the history search puts the cursor.
  if (!cursor.visible || cursor.y >= rows.length - 1) return 'hidden';
  const top = rows.findLastIndex(({ text }, y) => y <= cursor.y && /^\S/.test(text));
  const first = rows[top];
  if (!first || !PROMPT.test(first.text)) return 'hidden';

  const atStart = cursor.y === top && cursor.x === PROMPT_WIDTH;
  const images = rows.slice(Math.max(0, top - 2), top).some(({ text }) => /^\s*\[Image #\d+\]\s*$/.test(text));
  if (!atStart || images || first.text.startsWith('!') || !showsPlaceholder(first)) return 'draft';
  const below = rows.slice(top + 1).map(({ text }) => ownPart(text));
  const footer = below.findIndex((text) => /[^\s─]/.test(text));
  return footer > 0 && !STAND_IN_FOOTER.test(below[footer] ?? '') ? 'empty' : 'hidden';
}

/** Codex shows dim text only in a box that holds nothing, not even a blank line. */
function showsPlaceholder({ text, styles }: ScreenRow): boolean {
  const shown = ownPart(text).slice(PROMPT_WIDTH).split('');
  const marks = shown.flatMap((unit, index) => (unit === ' ' ? [] : [styles[PROMPT_WIDTH + index]]));
  return marks.length > 0 && marks.every((mark) => mark === 'd');
}

function ownPart(text: string): string {
  return text.split(DIVIDER, 1)[0] ?? '';
}
