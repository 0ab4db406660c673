// What a plugin that runs inside a CLI uses to talk to Bellows. Both ways are files, which need no port or token and
// wait while the app is closed.
import { exec } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

/** Orders are polled for, since a watch on their folder can miss some. */
const POLL_EVERY = 100;
/** An order that waited longer, as while the CLI was suspended, has been given up on and may be given again. */
const ORDER_LASTS = 8000;

const spool = process.env.BELLOWS_SPOOL;

export function launchPath(...names) {
  return join(spool, '..', ...names);
}

export function launchFile(name) {
  return JSON.parse(readFileSync(launchPath(name), 'utf8'));
}

/** True in the launch's own process. A CLI that the agent starts inherits the variables, and must stay silent. */
export function ownsLaunch() {
  try {
    const claim = launchPath('owner');
    writeFileSync(claim, `${process.pid}\n`, { flag: 'a', mode: 0o600 });
    return Number.parseInt(readFileSync(claim, 'utf8'), 10) === process.pid;
  } catch {
    return false;
  }
}

let lastOrder = 0;

/** Spools these as one file. The number in its name orders files of the same instant, across a reload too. */
export function report(...reports) {
  if (reports.length === 0) return;
  lastOrder = Math.max(lastOrder + 1, Date.now() * 1000);
  const file = join(spool, `${lastOrder}-plugin`);
  try {
    writeFileSync(file, JSON.stringify(reports.map((each) => ({ at: Date.now(), ...each }))), { mode: 0o600 });
    renameSync(file, `${file}.hook`);
  } catch {
    // A full disk is no reason to break the CLI, and Bellows reports it.
  }
}

/** Runs the hook of a checkpoint, if Bellows wants to be asked there, and gives what it printed. */
export async function ask(checkpoint, payload) {
  if (!existsSync(launchPath('gate', checkpoint))) return {};
  const command = launchFile('hooks.json')[checkpoint];
  const printed = await new Promise((resolve) => {
    const { stdin } = exec(command, { windowsHide: true, maxBuffer: 2 ** 26 }, (_error, stdout) => resolve(stdout));
    stdin.on('error', () => resolve('')).end(JSON.stringify(payload));
  });
  return JSON.parse(printed.trim() || '{}');
}

/** Hands each order to the handler of its type, once. Returns the function that stops it. */
export function takeOrders(handlers) {
  const folder = launchPath('orders');
  const take = () => {
    try {
      for (const name of readdirSync(folder).filter((each) => each.endsWith('.json'))) {
        const path = join(folder, name);
        const text = readFileSync(path, 'utf8');
        const stale = Date.now() - statSync(path).mtimeMs > ORDER_LASTS;
        rmSync(path);
        const order = JSON.parse(text);
        if (!stale) handlers[order.type](order);
      }
    } catch {
      // Bellows notices an order that had no effect, and tells the user.
    }
  };
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  const timer = setInterval(take, POLL_EVERY).unref();
  return () => clearInterval(timer);
}
