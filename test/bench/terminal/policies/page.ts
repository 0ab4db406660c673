/** The window of every policy: each pane has a terminal that parses all its output, and visible ones are drawn as in Bellows. */
import '@xterm/xterm/css/xterm.css';
import '../../../../renderer/theme/theme.css';
import '../../../../renderer/terminal/terminal.css';
import { Unicode11Addon } from '@xterm/addon-unicode11';
import { Terminal } from '@xterm/xterm';
import { SCROLLBACK_LINES } from '../../../../app/protocol/messages';
import { appearance, loadTerminalFonts } from '../../../../renderer/terminal/appearance';
import { drawWithWebgl } from '../../../../renderer/terminal/webgl';

const VISIBLE = 4;
const ACKNOWLEDGE_EVERY = 5000;

function connect(receive) {
  if (globalThis.require) {
    const { ipcRenderer } = globalThis.require('electron');
    ipcRenderer.on('message', (_event, message) => receive(message)).send('start');
    return (message) => ipcRenderer.send('message', message);
  }
  const socket = new WebSocket(`ws://${location.host}`);
  socket.onmessage = ({ data }) => receive(JSON.parse(data));
  return (message) => socket.send(JSON.stringify(message));
}

function makePane(size, pane: number, acknowledges: boolean) {
  const terminal = new Terminal({
    ...size,
    ...appearance(matchMedia('(prefers-color-scheme: dark)').matches, '', 13),
    scrollback: SCROLLBACK_LINES,
    allowProposedApi: true,
  });
  terminal.loadAddon(new Unicode11Addon());
  terminal.unicode.activeVersion = '11';
  terminal.onData((data) => send({ pane, data }));
  const element = document.createElement('div');
  element.className = 'terminal-frame';
  const cells = element.appendChild(Object.assign(document.createElement('div'), { className: 'terminal-cells' }));
  let release: () => void;
  let parsed = 0;
  const acknowledge = (chars: number) => {
    for (parsed += chars; parsed > ACKNOWLEDGE_EVERY; parsed -= ACKNOWLEDGE_EVERY)
      send({ pane, chars: ACKNOWLEDGE_EVERY });
  };
  return {
    write: (data: string) => terminal.write(data, acknowledges ? () => acknowledge(data.length) : undefined),
    show() {
      document.body.prepend(element);
      if (!terminal.element) terminal.open(cells);
      release = drawWithWebgl(terminal, () => undefined);
      terminal.focus();
    },
    hide() {
      release();
      element.remove();
    },
  };
}

let panes = [];
let first = 0;
globalThis.show = (index: number) => {
  panes[first].hide();
  first = index;
  panes[index].show();
};

await loadTerminalFonts();
const send = connect(({ sizes, acknowledges, pane, data }) => {
  if (!sizes) return panes[pane].write(data);
  panes = sizes.map((size, index) => makePane(size, index, acknowledges));
  for (const visible of panes.slice(0, VISIBLE).reverse()) visible.show();
});
