import type { InputBox } from '../../../app/agent/signals';
import type { Screen } from '../../terminal/screen';
import { lowestBox } from '../shared/screen/lowest-box';
import type { Activity } from '../shared/screen/screen-activity';

/** A box that has scrolled says so in its rule. */
const RULE = /^─{3}.*─$/;
const SPINNER = /^\s*[⠁-⣿] /;
/** The key hints under an extension's question. pi's own pickers word theirs differently. */
const QUESTION = /^\s*(↑↓ navigate {2}\S+ select|\S+ submit) .*\S+ cancel/;

/** The rows between the two lowest rules: the input box, or whatever has taken its place. */
function findBox({ rows }: Screen): { top: number; inside: Screen['rows'] } | null {
  const box = lowestBox(rows, RULE);
  return box && { top: box.top, inside: rows.slice(box.top + 1, box.bottom) };
}

/** A picker or a dialog starts with a blank row, and has more under it. */
export function readInputBox(screen: Screen): InputBox {
  const [first, ...rest] = findBox(screen)?.inside ?? [];
  if (!first) return 'hidden';
  if (first.text.trim() !== '') return 'draft';
  return rest.length === 0 ? 'empty' : 'hidden';
}

/** Null for a screen that says nothing of it. */
export function readActivity(screen: Screen): Activity['activity'] | null {
  const box = findBox(screen);
  if (!box) return null;
  if (box.inside.length > 2 && box.inside.some(({ text }) => QUESTION.test(text))) return 'blocked';
  // The status is the last thing above the box, and a running `!command` has its own rule under it.
  const status = screen.rows.slice(0, box.top).findLast(({ text }) => text.trim() !== '' && !RULE.test(text));
  return SPINNER.test(status?.text ?? '') ? 'working' : 'idle';
}
