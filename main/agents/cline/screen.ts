import type { InputBox } from '../../../app/agent/signals';
import type { Screen } from '../../terminal/screen';
import type { Typing } from '../adapter';
import { type Edges, lowestBox } from '../shared/screen/lowest-box';
import { paste } from '../shared/screen/paste';

const RULE = /^\s*─+$/;
const PROMPT = /^(\s*❯ ?)(.*)$/;
const PLACEHOLDERS = ['What can I do for you?', 'Ask anything...', 'Plan something...'];
const ASKING = /^\s*Cline (needs permission|is asking a question)/;
const THINKING = /^\s*[⠁-⣿] .*\(esc to cancel\)/;
const COMPACTING = /^\s*[⠁-⣿] ✻ (Auto c|C)ompacting messages/;
const COMPACTION_RESULT = /✻ (?:Compaction (failed|cancelled|skipped)|Context compacted)/;

export const typing: Typing = {
  readInputBox,
  // The space closes the popup of a trailing `/command` or `@file`, which Enter would only complete.
  message: (text) => paste(`${text} `),
  compact: () => paste('/compact '),
  // An Enter that comes with a paste submits what the box held before it.
  submit: { key: '\r', after: 300 },
  interrupt: ['\x1b'],
};

/** The input box is the lowest pair of rules with a prompt sign right under the first. */
function findBox({ rows }: Screen): Edges | null {
  const box = lowestBox(rows, RULE);
  return box && PROMPT.test(rows[box.top + 1]?.text ?? '') ? box : null;
}

/** An overlay takes the cursor out of the box. */
function readInputBox(screen: Screen): InputBox {
  const { cursor, rows } = screen;
  const box = findBox(screen);
  if (!box || !cursor.visible || cursor.y <= box.top || cursor.y >= box.bottom) return 'hidden';
  const [, prompt, text = ''] = PROMPT.exec(rows[box.top + 1]?.text ?? '') ?? [];
  return box.bottom - box.top === 2 && cursor.x === prompt?.length && PLACEHOLDERS.includes(text) ? 'empty' : 'draft';
}

export type Shown = 'asking' | 'compacting' | 'thinking' | 'quiet';

/** Null for a screen that says nothing of the turn. */
export function readShown(screen: Screen): Shown | null {
  const has = (pattern: RegExp): boolean => screen.rows.some(({ text }) => pattern.test(text));
  if (!findBox(screen)) return has(ASKING) ? 'asking' : null;
  if (has(COMPACTING)) return 'compacting';
  return has(THINKING) ? 'thinking' : 'quiet';
}

/** Why the latest compaction on the screen came to nothing, which Cline shows and does not save. */
export function readCompactionFailure({ rows }: Screen): { reason: string | null } | null {
  const result = rows.map(({ text }) => COMPACTION_RESULT.exec(text)).findLast(Boolean)?.[1];
  return result ? { reason: result === 'failed' ? 'Cline gave no reason' : null } : null;
}
