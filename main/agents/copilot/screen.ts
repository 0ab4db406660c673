import type { InputBox } from '../../../app/agent/signals';
import type { Screen } from '../../terminal/screen';
import type { Typing } from '../adapter';
import { enterCompact, pasteAndEnter } from '../shared/screen/paste';
import { guardStart } from '../shared/screen/prompt-guard';
import type { Activity } from '../shared/screen/screen-activity';

/** The columns that the prompt mark and its gap take. */
const MARGIN = 2;
/** The box is drawn with half blocks where the terminal's colours are known, and otherwise with rules. */
const EDGE = /^(─+|╻▄+|╹▀+)$/;
const SIDEBAR = /^[^│]*│/;
const SPINNER = /^ [●◉◎○] /;
/** It replaces the footer for a while, and takes the next key. */
const HINT = /^ (any key|\S+ again to) /;
/** The chosen answer of a permission or a plan, and the foot of a form. */
const QUESTION = /│ +❯ \d+\. |\bctrl\+d decline\b/;

/** Copilot acts on these even after a space, but not after a space of no width. */
const ACTS = /^(!|(exit|quit)$)/i;
const NO_WIDTH = '\u200b';

const COMMANDS =
  `add-dir agent allow-all app ask autopilot changelog chronicle clear collect-debug-logs compact computer context copy
  cwd delegate diagnose diff env exit experimental feedback fleet footer fork help ide init instructions keep-alive limits
  login logout lsp mcp memory model move new permissions plan plugin pr refine remote rename research reset-allowed-tools
  restart resume review rewind rubber-duck sandbox search security-review session settings share skills statusline
  subagents tasks terminal-setup theme update usage user version vim voice worktree`.split(/\s+/);

export const typing: Typing = {
  readInputBox,
  message: (text) => pasteAndEnter(ACTS.test(text) ? NO_WIDTH + text : guardStart(text, COMMANDS)),
  compact: enterCompact,
  // Ctrl+C would clear a draft.
  interrupt: ['\x1b', '\x1b'],
};

/** A prompt as it was before `message` guarded it. */
export function unguarded(prompt: string): string {
  return (prompt.startsWith(NO_WIDTH) ? prompt.slice(1) : prompt).trim();
}

interface Box {
  readonly top: number;
  readonly lines: readonly string[];
  readonly footer: string;
  /** The columns that an open sidebar takes. */
  readonly indent: number;
}

/** The rows between the last two edges, if they start with a prompt mark. A form's own box is indented. */
function findBox({ rows, cols }: Screen): Box | null {
  const texts = rows.map(({ text }) => text);
  const aside = texts.some((text) => /^[^│]+│(─+|╹▀+)$/.test(text));
  const pane = aside ? texts.map((text) => text.replace(SIDEBAR, '')) : texts;
  const bottom = pane.findLastIndex((text) => EDGE.test(text));
  const top = pane.findLastIndex((text, y) => y < bottom && EDGE.test(text));
  const lines = pane.slice(top + 1, bottom);
  const footer = pane[bottom + 1] ?? '';
  if (top === -1 || !/^[❯!┃]( |$)/.test(lines[0] ?? '') || HINT.test(footer)) return null;
  return { top, lines, footer, indent: aside ? cols - (pane[bottom]?.length ?? 0) : 0 };
}

/** In shell mode the box holds a placeholder, which counts as a draft. */
function readInputBox(screen: Screen): InputBox {
  const { cursor } = screen;
  const box = findBox(screen);
  if (!box || !cursor.visible || cursor.y <= box.top || cursor.y > box.top + box.lines.length) return 'hidden';
  if (!/^[❯┃]$/.test(box.lines.join('\n')) || cursor.x !== box.indent + MARGIN) return 'draft';
  return box.indent === 0 || box.footer.includes('use sidebar') ? 'empty' : 'hidden';
}

/** The footer has a spinner while Copilot loads, works or waits for its subagents. Null for any other view. */
export function readActivity(screen: Screen): Activity['activity'] | null {
  const box = findBox(screen);
  if (box) return SPINNER.test(box.footer) ? 'working' : 'idle';
  return screen.rows.some(({ text }) => QUESTION.test(text)) ? 'blocked' : null;
}
