import type { InputBox, TurnOutcome } from '../../../app/agent/signals';
import type { Screen } from '../../terminal/screen';
import type { Typing } from '../adapter';
import type { Activity } from '../shared/screen/screen-activity';

/** Continue trims spaces before it looks for a leading `!` or a trailing `\`, and leaves this. */
const ZERO_WIDTH_SPACE = '\u200b';
/** Longer text goes through `String.replace` as a replacement, where `$&` and the like mean something. */
const COLLAPSE_SIZE = 800;
/** How far above the box its status can be. */
const STATUS_ROWS = 4;

export const typing: Typing = {
  readInputBox,
  // It does not know bracketed paste. The space closes the popup of a trailing `/command` or `@file`.
  message(text) {
    const guarded = `${text.replace(/^(?=!)|(?<=\\)$/g, ZERO_WIDTH_SPACE)} `;
    return guarded.length > COLLAPSE_SIZE ? guarded.replace(/\$(?=[$&`'])/g, '$$$$') : guarded;
  },
  compact: () => '/compact',
  // It gathers a long text for a quarter of a second before it shows it.
  submit: { key: '\r', after: 600 },
  interrupt: ['\x1b'],
};

/** The lowest rounded box, which is the input box unless a dialog has taken its place, and the rows above it. */
function lowestBox({ rows }: Screen): { inside: string[]; above: string[] } {
  const texts = rows.map(({ text }) => text.trim());
  const bottom = texts.findLastIndex((text) => text.startsWith('╰'));
  const top = texts.findLastIndex((text, y) => y < bottom && text.startsWith('╭'));
  return { inside: texts.slice(top + 1, Math.max(0, bottom)), above: texts.slice(0, Math.max(0, top)).filter(Boolean) };
}

function readInputBox(screen: Screen): InputBox {
  const [first = ''] = lowestBox(screen).inside;
  if (!/^│ [●$]/.test(first)) return 'hidden';
  return /^│ ● ?▋Ask anything/.test(first) ? 'empty' : 'draft';
}

export function readActivity(screen: Screen): Activity | null {
  const { inside, above } = lowestBox(screen);
  const working = above.slice(-STATUS_ROWS).some((text) => /• esc to interrupt/.test(text));
  if (readInputBox(screen) !== 'hidden') return { activity: working ? 'working' : 'idle' };
  // In a turn, only a permission or a question takes the place of the input box.
  return working || inside.some((text) => text.includes('No, and tell Continue')) ? { activity: 'blocked' } : null;
}

/** How a turn ended early, which Continue shows and does not save. */
export function readEarlyEnd(screen: Screen): TurnOutcome | null {
  const { above } = lowestBox(screen);
  if (/^(Interrupted by user|\[Tool canceled)/.test(above.at(-1) ?? '')) return { kind: 'interrupted' };
  const latest = above.slice(above.findLastIndex((text) => text.startsWith('●')) + 1);
  const error = latest.findLastIndex((text) => text.startsWith('Error: '));
  return error === -1 ? null : { kind: 'failed', reason: latest.slice(error).join(' ') };
}
