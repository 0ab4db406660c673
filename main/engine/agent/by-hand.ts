import { setTimeout as sleep } from 'node:timers/promises';
import { withSummary } from '../../../app/carry-over/message';
import { Refusal } from '../../../app/refusal';
import type { ByHand } from '../../agents/adapter';
import { paste } from '../../agents/shared/screen/paste';
import type { Keyboard } from '../../terminal/keyboard';
import { type Screen, screenText } from '../../terminal/screen';
import type { Stage } from '../launch/run';

/** Several CLIs take an Enter that comes with text for a part of it. */
const BEFORE_ENTER = 400;
/** How many such pauses a slow CLI has to show what was typed. */
const LOOKS = 5;

/** What one click types into a CLI whose state Bellows cannot follow. It goes now or not at all, and never waits. */
export type Errand = 'compact' | 'summary' | { readonly paste: string };

export async function runErrand(errand: Errand, cli: ByHand, stage: Stage, keyboard: Keyboard): Promise<void> {
  const { context, files, pane, dispatch } = stage;
  const screen = await pane.read();
  const { launch, summary } = files.facts;
  if (!launch) throw new Refusal('It is not running. Restart it first.');
  if (!cli.ready(screen))
    throw new Refusal('It is not at an empty prompt, so nothing was typed. Try again when it is.');

  if (typeof errand === 'object') return keyboard.type(asInput(errand.paste, screen));
  if (errand === 'summary') {
    if (!summary) throw new Refusal('The summary has already gone.');
    keyboard.type(asInput(withSummary(summary.text, ''), screen));
    return dispatch({ type: 'summary-edited', text: '', at: context.clock.now() });
  }
  if (cli.compact === null) throw new Refusal('It has no compact command. Carry it over to a new conversation.');
  await submit(cli.compact, screen, stage, keyboard);
  dispatch({ type: 'offer-taken', at: context.clock.now() });
}

/** Without brackets, each line break would send what came before it. */
function asInput(text: string, { takesPastes }: Screen): string {
  return takesPastes ? paste(text) : text.replace(/\s+/g, ' ');
}

/** Enter follows only a command that has appeared. A dialog shows no text, and would take Enter for a yes. */
async function submit(command: string, before: Screen, { pane }: Stage, keyboard: Keyboard): Promise<void> {
  const shown = (screen: Screen): number => screenText(screen).split(command).length;
  const atCursor = ({ rows, cursor }: Screen): boolean => rows[cursor.y]?.text.includes(command) === true;
  keyboard.type(asInput(command, before));
  keyboard.hold();
  for (let look = 0; look < LOOKS; look++) {
    await sleep(BEFORE_ENTER);
    const screen = await pane.read();
    if (shown(screen) > shown(before) || (atCursor(screen) && !atCursor(before))) return keyboard.type('\r');
  }
  keyboard.release(true);
  throw new Refusal(`It did not show ${command} as typed, so Enter was not pressed. Check its screen.`);
}
