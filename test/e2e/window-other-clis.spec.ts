import { join } from 'node:path';
import { expect } from '@playwright/test';
import { repository } from '../support/throwaway-home';
import { paneOf } from './main-job';
import { fromPalette, screenOf, test, typeLine } from './window-fixture';

test('a CLI is defined in the window, compacted by a click, and carried over by two', async ({ app, home, page }) => {
  await page.getByRole('button', { name: /more CLIs, or your own/ }).click();
  await page.getByText(/more that are not installed/).click();
  await page.getByRole('radio', { name: /^Goose/ }).check();
  await expect(page.getByRole('region', { name: 'What works with Goose' })).toContainText('not run: from docs alone');
  await page.getByRole('button', { name: 'Add another CLI…' }).click();

  const form = page.getByRole('form', { name: 'Add a CLI' });
  await form.getByLabel('Name').fill('mine');
  await form.getByLabel('Command', { exact: true }).fill(join(repository, 'test', 'support', 'unknown-cli.cjs'));
  await form.getByLabel('Compact command').fill('/shrink');
  await form.getByLabel('Context pattern').fill('context: (');
  await form.getByRole('button', { name: 'Add CLI' }).click();
  await expect(form.getByRole('alert')).toContainText('Context pattern: ');
  await form.getByLabel('Context pattern').fill('context: (\\S+) tokens');
  await form.getByRole('button', { name: 'Add CLI' }).click();
  await expect(page.getByRole('list', { name: 'Your CLIs' })).toContainText('mine');
  await page.keyboard.press('Escape');

  await app.bellows('new', 'mine', '--cwd', home.project);
  const [pane, screen] = [paneOf(page, 'mine'), screenOf(page, 'mine')];
  await expect(screen).toContainText('>');
  await screen.click({ force: true });
  await typeLine(page, 'grow 160k');
  await expect(page.getByRole('button', { name: 'Context of mine: ~160K' })).toBeVisible();
  expect(await app.bellows('ls')).toMatch(/^mine +mine +not available +~160K +150K \(offered\)/m);
  await pane.getByRole('button', { name: 'Compact now' }).click();
  await expect(page.getByRole('button', { name: 'Context of mine: ~9K' })).toBeVisible();

  await fromPalette(page, 'new conversation');
  await page.getByRole('dialog').getByRole('button', { name: 'Carry over' }).click();
  await expect(screen).toHaveText(/^>\s*$/);
  await pane.getByRole('button', { name: 'Paste summary' }).click();
  await expect(screen).toContainText('What its screen last showed > grow 160k');
  await expect(app.bellows('cli', 'rm', 'mine')).rejects.toThrow('in use by mine');
});
