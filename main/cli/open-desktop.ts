import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { messageOf, Refusal } from '../../app/refusal';
import { DESKTOP_READY, onQuitSignal } from '../transport/installation';
import { electronArguments, hasDisplay, obtainElectron } from './electron-binary';
import { print } from './output';

/** How Chromium starts a line of its own log, which matters only as the reason for a failed start. */
const CHROMIUM_LOG = /^\[\d+:.*?\]/;

/** Runs the desktop app until it quits. Throws a Refusal, with the reason as a clause, when it cannot start. */
export async function openDesktop(): Promise<void> {
  if (!hasDisplay(process.platform, process.env)) throw new Refusal('there is no display');
  // Editors built on Electron leave this set in their terminals, and it would start plain Node.
  const { ELECTRON_RUN_AS_NODE: _, ...env } = process.env;
  const app = spawn(obtainElectron(), electronArguments(), { env, stdio: ['ignore', 'pipe', 'pipe'] });

  let opened = false;
  let interrupted = false;
  let complaint = '';
  onQuitSignal(() => {
    interrupted = true;
    app.kill();
  });
  createInterface(app.stdout).on('line', (line) => {
    opened ||= line === DESKTOP_READY;
    print(line);
  });
  createInterface(app.stderr).on('line', (line) => {
    if (!opened) complaint = line.replace(CHROMIUM_LOG, '').trim() || complaint;
    else if (!CHROMIUM_LOG.test(line)) console.error(line);
  });

  const [code, signal] = await once(app, 'close').catch((error: unknown) => {
    throw new Refusal(`Electron did not start (${messageOf(error)})`);
  });
  if (interrupted || code === 0) return;
  if (!opened) throw new Refusal(`Electron ended at its start (${complaint || signal || `exit code ${code}`})`);
  process.exitCode = code ?? 1;
}
