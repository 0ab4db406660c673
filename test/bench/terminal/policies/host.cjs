/**
 * The main process of a terminal app with one of three published data paths. Under Electron it opens its own window;
 * under Node it prints an address for a browser. BENCH_POLICY holds its name, its page and its panes.
 */
const { Terminal } = require('@xterm/headless');
const { spawn } = require('node-pty');

const { policy, pages, panes } = JSON.parse(process.env.BENCH_POLICY);

/** Sends what has gathered `wait` ms after its first part, or at once when it reaches `most` characters. */
function batched(send, wait, most = Number.POSITIVE_INFINITY) {
  let gathered = '';
  let timer;
  const flush = () => {
    clearTimeout(timer);
    timer = undefined;
    if (gathered) send(gathered);
    gathered = '';
  };
  return (data) => {
    if (gathered.length + data.length >= most) flush();
    gathered += data;
    timer ??= setTimeout(flush, wait);
  };
}

/** Each connects a PTY to the window, and may return what takes its acknowledgements. */
const policies = {
  'VS Code'(pty, send, size) {
    const mirror = new Terminal({ ...size, scrollback: 100 });
    const batch = batched(send, 5);
    let unacknowledged = 0;
    pty.onData((data) => {
      unacknowledged += data.length;
      if (unacknowledged > 100_000) pty.pause();
      mirror.write(data);
      batch(data);
    });
    return (chars) => {
      unacknowledged -= chars;
      if (unacknowledged < 5000) pty.resume();
    };
  },
  Hyper: (pty, send) => void pty.onData(batched(send, 16, 204_800)),
  Emdash: (pty, send) => void pty.onData(send),
};

/** Returns what takes the window's messages. */
function start(send) {
  send({ sizes: panes.map(({ size }) => size), acknowledges: policy === 'VS Code' });
  const running = panes.map(({ command: [file, ...args], size }, pane) => {
    const pty = spawn(file, args, size);
    return { pty, acknowledge: policies[policy](pty, (data) => send({ pane, data }), size) };
  });
  return ({ pane, data, chars }) => (chars ? running[pane].acknowledge(chars) : running[pane].pty.write(data));
}

if (process.versions.electron) {
  const { app, BrowserWindow, ipcMain } = require('electron');
  ipcMain.once('start', ({ sender }) => {
    const receive = start((message) => sender.send('message', message));
    ipcMain.on('message', (_event, message) => receive(message));
  });
  void app.whenReady().then(() => {
    const webPreferences = { nodeIntegration: true, contextIsolation: false };
    return new BrowserWindow({ width: 1440, height: 900, webPreferences }).loadFile(`${pages}/index.html`);
  });
} else {
  const server = require('node:http').createServer(require('sirv')(pages));
  new (require('ws').WebSocketServer)({ server }).once('connection', (socket) => {
    const receive = start((message) => socket.send(JSON.stringify(message)));
    socket.on('message', (text) => receive(JSON.parse(text)));
  });
  server.listen(0, '127.0.0.1', () => console.log(`http://127.0.0.1:${server.address().port}/`));
}
