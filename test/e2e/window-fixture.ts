import { test as base, expect, type Page } from '@playwright/test';
import { startClaude } from '../support/claude';
import type { ScriptedCli } from '../support/scripted-cli';
import { type ServedApp, serveApp } from '../support/served-app';
import { makeThrowawayHome } from '../support/throwaway-home';
import { paneOf } from './main-job';

interface Fixtures {
  home: ReturnType<typeof makeThrowawayHome>;
  /** The built app, already open in `page`. An uncaught error in the page fails the test. */
  app: ServedApp;
  claude: ScriptedCli;
  /** Makes shell agents from the command line. */
  shells(...names: string[]): Promise<void>;
}

export const test = base.extend<Fixtures>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  home: async ({}, use) => {
    const home = makeThrowawayHome();
    await use(home);
    home.remove();
  },
  app: async ({ home, page }, use) => {
    const app = await serveApp(home.env);
    const errors: Error[] = [];
    page.on('pageerror', (error) => errors.push(error));
    try {
      await page.goto(app.url);
      await expect(page.getByRole('heading', { name: 'Start your first agent' })).toBeVisible();
      await use(app);
    } finally {
      await app.stop();
    }
    expect(errors).toEqual([]);
  },
  claude: async ({ home }, use) => {
    const claude = await startClaude(home.home, [home.project]);
    await use(claude);
    await claude.close();
  },
  shells: async ({ app, home, page }, use) => {
    await use(async (...names) => {
      for (const name of names) {
        await app.bellows('new', 'shell', '--name', name, '--cwd', home.project);
        await expect(rowOf(page, name)).toBeVisible();
      }
    });
  },
});

export const MODIFIER = process.platform === 'darwin' ? 'Meta' : 'Control+Shift';

/** An agent's row under its project in the sidebar. */
export const rowOf = (page: Page, name: string) =>
  page
    .getByRole('region', { name: /^Project/ })
    .getByRole('button')
    .filter({ has: page.getByText(name, { exact: true }) });

/** A terminal's text, which is in the page only where WebGL is off. */
export const screenOf = (page: Page, name: string) => paneOf(page, name).locator('.xterm-rows');

export async function fromPalette(page: Page, search: string) {
  await page.keyboard.press(`${MODIFIER}+K`);
  await page.getByRole('combobox').fill(search);
  await page.keyboard.press('Enter');
  await expect(page.getByRole('dialog', { name: 'Command palette' })).toBeHidden();
}

export async function typeLine(page: Page, line: string) {
  await page.keyboard.insertText(line);
  await page.keyboard.press('Enter');
}
