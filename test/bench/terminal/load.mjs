/**
 * `load.mjs SOCKET INDEX` stands in for an agent's CLI, and takes its orders from the benchmark's socket. Whatever the
 * window is waiting for is written on the top row.
 */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { connect } from 'node:net';
import { createInterface } from 'node:readline';
import { setTimeout as delay } from 'node:timers/promises';

const FRAMES_A_SECOND = 30;
const WORDS = 'const retry = await gateway.charge(order, { attempts: 3, backoff: exponential }); // then log it ';
const [address, index] = process.argv.slice(2);
const write = (text) => process.stdout.write(text);
const announce = (text) => write(`\x1b7\x1b[H\x1b[m\x1b[2K${text}\x1b8`);
const words = (from, length) => WORDS.repeat(2).substr(from % WORDS.length, length);
const line = (n) =>
  `\x1b[2m${String(n).padStart(6)}\x1b[m \x1b[38;2;215;119;87m${words(n, 12)}\x1b[m${words(n + 12, 60)}`;
/** About 1.4 KB, as a CLI repaints its live area. */
const frame = (n) =>
  Array.from(
    { length: 17 },
    (_, row) => `\x1b[${row + 3}H\x1b[2K\x1b[38;5;${70 + row}m${words(n + row, 58)}\x1b[m`,
  ).join('');

let order = new AbortController();
let flood = null;
let replaying = false;
let keys = 0;
let interrupts = 0;

const orders = {
  idle() {},
  async redraw({ signal }) {
    const period = 1000 / FRAMES_A_SECOND;
    // Real agents are not in step with each other.
    const phase = (index * 7.3) % period;
    for (let n = 0; !signal.aborted; n++) {
      write(frame(n));
      await delay(period - ((Date.now() + phase) % period) + 1);
    }
  },
  async replay({ signal, chunks, fullScreen }) {
    if (fullScreen) {
      write('\x1b[?1049h');
      signal.addEventListener('abort', () => write('\x1b[?1049l'));
    }
    for (let n = index * 37; !signal.aborted; n++) {
      const { data, pause } = chunks[n % chunks.length];
      write(data);
      await delay(pause);
    }
  },
  /** Slowly enough that every contender keeps every line. */
  async scroll({ signal, lines = Number.POSITIVE_INFINITY, perTick }) {
    write('\x1b[999H');
    for (let n = 0; n < lines && !signal.aborted; n += perTick) {
      write(Array.from({ length: perTick }, (_, k) => `${line(n + k)}\r\n`).join(''));
      await delay(100);
    }
    // On every row, since showing a pane may resize it and so change which is the top one.
    if (!signal.aborted) write(`full ${index}.\r\n`.repeat(process.stdout.rows));
  },
  flood({ signal }) {
    write('\x1b[999H');
    flood = spawn('yes', [line(index)], { stdio: ['ignore', 'inherit', 'ignore'] });
    signal.addEventListener('abort', () => flood?.kill());
  },
};

async function interrupt() {
  const child = flood;
  flood = null;
  if (child?.kill()) await once(child, 'exit');
  announce(`stopped ${++interrupts}.`);
}

process.stdin.setRawMode(true).on('data', (bytes) => {
  if (bytes.includes(3)) return interrupt();
  // A recording asks the terminal questions, whose answers are not keys.
  const typed = bytes.filter((byte) => byte === 'x'.charCodeAt(0)).length;
  keys += typed;
  if (typed > 0) announce(`key ${keys}.`);
});
// As Codex does.
process.stdout.on('resize', () => replaying && write('\x1b[H\x1b[J'));
announce(`ready ${index}.`);

const socket = connect(address).on('close', () => {
  flood?.kill();
  process.exit();
});
socket.write(`${index}\n`);
for await (const text of createInterface(socket)) {
  const { name, wait, ...rest } = JSON.parse(text);
  order.abort();
  replaying = name === 'replay';
  order = new AbortController();
  const done = orders[name]({ ...rest, signal: order.signal });
  if (wait) await done;
  socket.write('done\n');
}
