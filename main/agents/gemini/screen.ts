import type { InputBox } from '../../../app/agent/signals';
import type { Screen } from '../../terminal/screen';
import type { Typing } from '../adapter';
import { paste } from '../shared/screen/paste';
import type { Activity } from '../shared/screen/screen-activity';
import { keepAsText } from './keep-as-text';

/** The box has half blocks above and below it, or rules where it has no background. */
const TOP = /^[▄─]{3}/;
const BOTTOM = /^[▀─]{3}/;
/** Not `!`, which is shell mode. */
const PROMPT = /^ ?[>*]( |$)/;
const EMPTY = /^( ?[>*] ) {2}(Type your message or @path\/to\/file|Press 'Esc' for NORMAL mode\.)$/;
const RESPONDING = /^ ?[⠁-⣿] .*\(esc to cancel, /;
const COMPRESSING = /^ ?[⠁-⣿] Compressing chat history$/;
const CHOICE = /^│ ● +\d+\. /;
const TITLES: Readonly<Record<string, Activity['activity']>> = {
  '◇': 'idle',
  '✦': 'working',
  '⏲': 'working',
  '✋': 'blocked',
};

const COMMANDS = `about agents auth chat clear commands compact compress copy directory extensions help hooks init mcp
  memory model new permissions plan policies quit restore resume rewind settings skills stats summarize tasks
  tools`.split(/\s+/);

export const typing: Typing = {
  readInputBox,
  // The space closes the popup of a trailing `/command` or `@file`, and keeps a trailing backslash from taking the Enter.
  message: (text, commands = []) => paste(`${keepAsText(text, [...COMMANDS, ...commands])} `),
  compact: () => paste('/compress '),
  // Gemini takes an Enter that comes soon after a paste for a new line.
  submit: { key: '\r', after: 500 },
  interrupt: ['\x1b'],
};

/** Gemini draws a cursor of its own, and keeps the hidden real one in the same place. */
function readInputBox({ rows, cursor }: Screen): InputBox {
  const top = rows.findLastIndex(({ text }, y) => y < cursor.y && TOP.test(text));
  const bottom = rows.findIndex(({ text }, y) => y > top && BOTTOM.test(text));
  const first = rows[top + 1]?.text ?? '';
  if (top === -1 || bottom <= cursor.y || !PROMPT.test(first)) return 'hidden';
  return bottom === top + 2 && cursor.x === EMPTY.exec(first)?.[1]?.length ? 'empty' : 'draft';
}

/** Undefined for a title that does not say, as the user may have chosen. */
export function activityOfTitle(title: string): Activity['activity'] | undefined {
  return TITLES[title.charAt(0)];
}

export function activityOfScreen(screen: Screen): Activity['activity'] | undefined {
  const shows = (pattern: RegExp): boolean => screen.rows.some(({ text }) => pattern.test(text));
  if (shows(RESPONDING)) return 'working';
  if (readInputBox(screen) !== 'hidden') return 'idle';
  return shows(CHOICE) ? 'blocked' : undefined;
}

/** The title says Ready all the while. */
export function isCompressing({ rows }: Screen): boolean {
  return rows.some(({ text }) => COMPRESSING.test(text));
}
