import { join } from 'node:path';
import { app, dialog, Menu } from 'electron';
import { messageOf } from '../../app/refusal';
import { RunLog } from '../run-log';
import { hostBasics } from '../transport/installation';
import { dataFolder } from '../transport/locations';
import { makeDataFolder } from '../transport/lock';
import { runDesktopApp } from './desktop-app';
import { registerPageScheme } from './pages';

/** The same as `appId` in electron-builder.yml. Windows shows no notification without it. */
const APP_ID = 'app.bellows.desktop';

const home = dataFolder();
const log = new RunLog(home, 'desktop');

async function start(): Promise<void> {
  // Agents must not inherit Chromium's variables: it has set this one already, and adds more before it is ready.
  const { env, ...basics } = hostBasics(home);
  const own = Object.entries(env).filter((variable) => variable.join('=') !== 'DBUS_SESSION_BUS_ADDRESS=disabled:');
  makeDataFolder(home);
  app.setPath('userData', join(home, 'electron'));
  // Electron keeps this lock in `userData`, so it is one for each data folder. Its holder shows its window.
  if (!app.requestSingleInstanceLock()) return app.exit(0);
  log.followProcess();
  if (process.platform === 'win32') app.setAppUserModelId(APP_ID);
  if (!app.commandLine.hasSwitch('no-sandbox')) app.enableSandbox();
  registerPageScheme();
  // Electron would otherwise build a menu of its own, for ours to replace.
  Menu.setApplicationMenu(null);
  await app.whenReady();
  await runDesktopApp({ ...basics, env: Object.fromEntries(own), log });
}

// The terminal that started the app may close while it runs, and a failed write must not end it.
for (const stream of [process.stdout, process.stderr]) stream.on('error', () => stream.destroy());

start().catch((error: unknown) => {
  console.error(messageOf(error));
  log.fault('failed', error);
  // From source, `bellows` reports that line. A packaged app has no terminal.
  if (!process.defaultApp) dialog.showErrorBox('Bellows cannot start', messageOf(error));
  app.exit(1);
});
