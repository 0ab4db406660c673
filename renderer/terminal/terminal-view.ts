import { FitAddon } from '@xterm/addon-fit';
import { SearchAddon } from '@xterm/addon-search';
import { Unicode11Addon } from '@xterm/addon-unicode11';
import { WebLinksAddon } from '@xterm/addon-web-links';
import { type ITerminalOptions, Terminal } from '@xterm/xterm';
import { SCROLLBACK_LINES } from '../../app/protocol/messages';
import { MAX_CELLS } from '../../app/protocol/terminal';
import { keepLinksOnce } from '../../app/terminal-links';
import { onPush, tell } from '../engine/connection';
import { NEWLINE_KEY } from './keys';
import { orderedFeed } from './ordered-feed';
import { takePastes } from './pastes';
import { anchorScroll } from './scroll-anchor';
import { silenceQueries } from './silence-queries';
import { drawWithWebgl } from './webgl';

/** A CLI redraws on every resize, so dragging a divider asks for a size only once it rests. */
const RESIZE_REST_MS = 60;
/** A message costs more than parsing a frame does. The engine takes a view that is 64 KB behind as level. */
const ACKNOWLEDGE_EVERY = 16 * 1024;

export function openLink(_event: MouseEvent | null, address: string): void {
  if (/^https?:\/\//i.test(address)) window.open(address, '_blank', 'noopener,noreferrer');
}

/** xterm parses on a timer, except for the first write after a key, and has no API to say otherwise. */
function parseNextAtOnce(terminal: Terminal): void {
  (
    terminal as unknown as { _core: { _writeBuffer: { handleUserInput(): void } } }
  )._core._writeBuffer.handleUserInput();
}

/** One agent's xterm. Its bytes go straight from the engine to the parser, never through React. */
export class TerminalView {
  readonly search = new SearchAddon();
  readonly #agent: string;
  readonly #element: HTMLElement;
  readonly #terminal: Terminal;
  readonly #fit = new FitAddon();
  readonly #disposed = new AbortController();
  #watching = false;

  constructor(agent: string, element: HTMLElement, platform: string) {
    this.#agent = agent;
    this.#element = element;
    const terminal = new Terminal({
      allowProposedApi: true,
      scrollback: SCROLLBACK_LINES,
      macOptionClickForcesSelection: true,
      rescaleOverlappingGlyphs: true,
      linkHandler: { activate: openLink },
      ...(platform === 'win32' && { windowsPty: { backend: 'conpty' } }),
    });
    this.#terminal = terminal;
    for (const addon of [this.#fit, this.search, new Unicode11Addon(), new WebLinksAddon(openLink)])
      terminal.loadAddon(addon);
    terminal.unicode.activeVersion = '11';
    keepLinksOnce(terminal);
    silenceQueries(terminal.parser);
    terminal.attachCustomKeyEventHandler((event) => this.#passesKey(event));
    takePastes(terminal, element, agent, platform, this.#disposed.signal);
    terminal.onResize(() => this.#showWhole());
    terminal.onData((data) => tell('terminal.input', { agent, data }));
    // Old-style mouse reports. Input travels as text, which would garble a byte past 127.
    terminal.onBinary((data) => /^[\0-\x7f]*$/.test(data) && tell('terminal.input', { agent, data }));
  }

  setAppearance(options: ITerminalOptions): void {
    this.#terminal.options = options;
    this.requestSize();
  }

  /** Shows the agent's output until the returned function is called. */
  watch(): () => void {
    const agent = this.#agent;
    const terminal = this.#terminal;
    if (!terminal.element) terminal.open(this.#element);
    // The DOM renderer's cells are wider, so fewer of them fit.
    const releaseWebgl = drawWithWebgl(terminal, () => this.requestSize());
    let fresh = false;
    let unacknowledged = 0;
    const feed = orderedFeed({
      write(data, parsed) {
        // An echo must not wait behind a frame, nor a new screen let an empty one be drawn first.
        if (fresh || document.activeElement === terminal.textarea) parseNextAtOnce(terminal);
        fresh = false;
        terminal.write(data, parsed);
      },
      resize: (cols, rows) => terminal.resize(cols, rows),
      acknowledge(chars) {
        unacknowledged += chars;
        if (unacknowledged < ACKNOWLEDGE_EVERY) return;
        tell('terminal.parsed', { agent, chars: unacknowledged });
        unacknowledged = 0;
      },
      startScreen: () => {
        const scrollBack = anchorScroll(terminal);
        terminal.reset();
        fresh = true;
        return scrollBack;
      },
    });
    const stopListening = onPush((push) => {
      if ((push.type === 'output' || push.type === 'screen' || push.type === 'resized') && push.agent === agent)
        feed(push);
    });
    let resting: number | undefined;
    const observer = new ResizeObserver(() => {
      window.clearTimeout(resting);
      resting = window.setTimeout(() => this.requestSize(), RESIZE_REST_MS);
    });
    observer.observe(this.#element);
    this.#watching = true;
    this.requestSize(document.hasFocus() && document.activeElement === terminal.textarea);
    // A place in the history cannot be kept through a screen that has none.
    const { viewportY, baseY } = terminal.buffer.active;
    tell('terminal.watch', { agent, screenFirst: viewportY === baseY });

    return () => {
      this.#watching = false;
      tell('terminal.unwatch', { agent });
      observer.disconnect();
      stopListening();
      releaseWebgl();
    };
  }

  /** Only asks: another window may show the same agent, and the engine says which size holds. */
  requestSize(focused = false): void {
    if (!this.#watching || this.#element.clientWidth === 0 || this.#element.clientHeight === 0) return;
    const size = this.#fit.proposeDimensions();
    if (!size || !(size.cols >= 2 && size.rows >= 2)) return;
    tell('terminal.resize', {
      agent: this.#agent,
      cols: Math.min(size.cols, MAX_CELLS),
      rows: Math.min(size.rows, MAX_CELLS),
      focused,
    });
    this.#showWhole();
  }

  focus(): void {
    this.#terminal.focus();
  }

  dispose(): void {
    this.#disposed.abort();
    this.#terminal.dispose();
  }

  /** Shrinks a screen that a larger client has sized. A click on it takes the size back. */
  #showWhole(): void {
    const { cols, rows, element } = this.#terminal;
    const room = this.#fit.proposeDimensions();
    if (!element || !room) return;
    // The DOM renderer rounds its cells anew at each size, so one column over is no larger client's doing.
    const scale = Math.min(cols > room.cols + 1 ? room.cols / cols : 1, room.rows / rows);
    element.style.scale = scale < 1 ? String(scale) : '';
    element.style.width = element.style.height = scale < 1 ? `${100 / scale}%` : '';
  }

  /** False keeps the key from xterm. */
  #passesKey(event: KeyboardEvent): boolean {
    // On Windows and Linux a tap of Alt would give the keyboard to the menu bar, and the next words would run commands.
    if (event.key === 'Alt') event.preventDefault();
    // 229 is the code of a key that an input method has taken, which Safari reports after composing has ended.
    if (event.isComposing || event.keyCode === 229 || !event.shiftKey || event.altKey || event.metaKey) return true;
    const key = `${event.ctrlKey ? 'Ctrl+' : ''}${event.key.toLowerCase()}`;
    // The browser pastes by itself, which needs no permission to read the clipboard.
    if (key === 'Ctrl+v') return false;
    if (key !== 'enter' && key !== 'Ctrl+c') return true;
    event.preventDefault();
    if (event.type !== 'keydown') return false;
    if (key === 'enter') this.#terminal.input(NEWLINE_KEY);
    else document.execCommand('copy');
    return false;
  }
}
