import { Unicode11Addon } from '@xterm/addon-unicode11';
import xterm, { type Terminal } from '@xterm/headless';
import { SCROLLBACK_LINES } from '../../app/protocol/messages';
import { keepLinksOnce } from '../../app/terminal-links';
import type { TerminalSize } from '../machines/machine';

/** A terminal with no window, whose history and character widths are those of a view. */
export function openHeadless({ cols, rows }: TerminalSize): Terminal {
  const terminal = new xterm.Terminal({
    cols,
    rows,
    scrollback: SCROLLBACK_LINES,
    allowProposedApi: true,
    logLevel: 'off',
  });
  terminal.loadAddon(new Unicode11Addon());
  terminal.unicode.activeVersion = '11';
  keepLinksOnce(terminal);
  return terminal;
}
