import { type ChildProcess, spawn } from 'node:child_process';
import { test as base, type ElectronApplication, _electron as electron, type Page } from '@playwright/test';
import { Refusal } from '../../app/refusal';
import { electronArguments } from '../../main/cli/electron-binary';
import { type Desktop, obtainDesktop } from '../setup/desktop';
import { endProcess } from './served-app';
import { makeThrowawayHome } from './throwaway-home';

export interface DesktopApp {
  app: ElectronApplication;
  page: Page;
  /** Runs a function in the main process. It gets Electron's modules and `window`, the app's window. */
  inMain(run: (modules, argument) => unknown, argument?: unknown): Promise<unknown>;
}

interface Fixtures {
  desktop: Desktop & { spawn(env: Record<string, string>): ChildProcess };
  home: ReturnType<typeof makeThrowawayHome>;
  /** Starts the built app in real Electron, on the test's home. */
  launch(): Promise<DesktopApp>;
}

export const test = base.extend<Fixtures, { found: Desktop | Refusal }>({
  found: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
    async ({}, use) => {
      const found = await obtainDesktop();
      if (found instanceof Refusal) console.log(`The desktop tests are skipped: ${found.message}.`);
      await use(found);
      if (!(found instanceof Refusal)) await found.close();
    },
    { scope: 'worker', timeout: 360_000 },
  ],

  async desktop({ found }, use, info) {
    if (found instanceof Refusal) return info.skip(true, found.message);
    const start = (env) =>
      spawn(found.electron, electronArguments(), { env: { ...env, ...found.env }, stdio: 'ignore' });
    await use({ ...found, spawn: start });
  },

  // biome-ignore lint/correctness/noEmptyPattern: as above
  async home({}, use) {
    const home = makeThrowawayHome();
    await use(home);
    home.remove();
  },

  async launch({ desktop, home }, use) {
    const started: ChildProcess[] = [];
    await use(async () => {
      const env = { ...home.env, ...desktop.env };
      const app = await electron.launch({ executablePath: desktop.electron, args: electronArguments(), env });
      started.push(app.process());
      const page = await app.firstWindow();
      await page.waitForURL('bellows://app/');
      const inMain: DesktopApp['inMain'] = (run, argument) =>
        app.evaluate(`{
          const electron = process.mainModule.require('electron');
          const window = { value: electron.BrowserWindow.getAllWindows()[0] };
          (${run})(Object.create(electron, { window }), ${JSON.stringify(argument)});
        }`);
      return { app, page, inMain };
    });
    for (const child of started) await endProcess(child);
  },
});
