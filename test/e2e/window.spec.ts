import { expect } from '@playwright/test';
import { serveApp } from '../support/served-app';
import { keyboardOf, paneOf } from './main-job';
import { fromPalette, MODIFIER, rowOf, test, typeLine } from './window-fixture';

const ARROW = process.platform === 'darwin' ? 'Meta+Alt' : MODIFIER;

test('panes are arranged, moved between, zoomed and hidden from the keyboard, and kept', async ({
  page,
  app,
  shells,
}) => {
  await shells('one', 'two', 'three');
  const shown = page.locator('.pane:visible');
  await fromPalette(page, 'grid 1x1');
  await expect(shown).toHaveCount(1);
  await expect(page.getByRole('tab')).toHaveCount(3);

  await page.keyboard.press(`${MODIFIER}+G`);
  await page.getByRole('button', { name: '5 × 4' }).click();
  await expect(page.locator('.dv-groupview')).toHaveCount(20);
  await fromPalette(page, 'grid 3x1');
  await fromPalette(page, 'one');
  await expect(keyboardOf(page, 'one')).toBeFocused();
  await page.keyboard.press(`${ARROW}+ArrowRight`);
  await expect(keyboardOf(page, 'two')).toBeFocused();

  await paneOf(page, 'three').locator('.dv-void-container').click();
  await expect(keyboardOf(page, 'three')).toBeFocused();
  await page.getByRole('tab', { name: 'two' }).click();
  await expect(keyboardOf(page, 'two')).toBeFocused();

  const width = async (name: string) => (await paneOf(page, name).boundingBox())?.width;
  await page.keyboard.press(`${MODIFIER}+Enter`);
  await expect.poll(() => width('two')).toBeGreaterThan(1100);
  await page.keyboard.press(`${MODIFIER}+BracketRight`);
  await expect(keyboardOf(page, 'three')).toBeFocused();
  await expect.poll(() => width('two')).toBeLessThan(500);

  await fromPalette(page, 'hide pane');
  await expect(shown).toHaveCount(2);
  const before = await paneOf(page, 'two').boundingBox();
  await page.reload();
  await expect(shown).toHaveCount(2);
  expect((await paneOf(page, 'two').boundingBox())?.x).toBeCloseTo(before?.x ?? 0, -1);
  expect((await app.agents()).filter(({ pid }) => pid !== null)).toHaveLength(3);
  await rowOf(page, 'three').click();
  await expect(keyboardOf(page, 'three')).toBeFocused();
});

test('an agent is renamed, fails, restarts, and comes back from the archive', async ({ page, app, shells }) => {
  await shells('one', 'two');
  await rowOf(page, 'two').click({ button: 'right' });
  await page.getByRole('menuitem', { name: 'Rename' }).click();
  await expect(page.getByLabel('Name', { exact: true })).toBeFocused();
  await typeLine(page, 'one');
  await expect(page.getByRole('dialog').getByRole('alert')).toContainText('one');
  await page.getByLabel('Name', { exact: true }).fill('server');
  await page.keyboard.press('Enter');
  await rowOf(page, 'server').click();
  await expect(keyboardOf(page, 'server')).toBeFocused();

  await typeLine(page, 'exit 3');
  await expect(paneOf(page, 'server').getByRole('status')).toContainText('code 3');
  await expect(page.getByRole('region', { name: 'Needs you' })).toContainText('server');
  await paneOf(page, 'server').getByRole('button', { name: 'Restart' }).click();
  await expect(page.getByRole('region', { name: 'Needs you' })).toBeHidden();

  await fromPalette(page, 'move to the archive');
  await expect(paneOf(page, 'server')).toBeHidden();
  await page.getByRole('button', { name: 'Archive · 1' }).click();
  await page.getByRole('button', { name: 'Restore server' }).click();
  await expect(keyboardOf(page, 'server')).toBeFocused();
  expect((await app.agents()).map(({ name }) => name)).toEqual(['one', 'server']);
});

test('bad input is refused where it was typed, and good input takes effect', async ({ page, app: _ }) => {
  await page.getByRole('button', { name: 'Start Shell' }).click();
  const dialog = page.getByRole('dialog');
  await expect(dialog.getByRole('radio', { name: /Shell/ })).toBeChecked();
  await typeLine(page, '~/missing');
  await expect(dialog.getByRole('alert')).toContainText('missing');
  await dialog.getByLabel('Folder').fill('~/project');
  await page.keyboard.press('Enter');
  await expect(page.getByLabel('Terminal input')).toBeFocused();

  for (const colorScheme of ['dark', 'light'] as const) {
    await page.emulateMedia({ colorScheme });
    await expect(page.locator('html')).toHaveAttribute('data-theme', colorScheme);
  }

  await page.keyboard.press(`${MODIFIER}+Comma`);
  const threshold = dialog.getByLabel('Compact at', { exact: true });
  await threshold.fill('lots');
  await page.keyboard.press('Enter');
  await expect(dialog.getByRole('alert')).toContainText('"lots" is not a size');
  await threshold.fill('120k');
  await dialog.getByRole('tab', { name: 'Window' }).click();
  await dialog.getByLabel('Theme').selectOption('dark');
  await expect(page.locator('html')).toHaveAttribute('data-theme', 'dark');
  await dialog.getByRole('button', { name: /^\d+ more$/ }).click();
  await dialog.getByRole('button', { name: 'Codex' }).click();
  await expect(dialog.getByText('120k, set for all agents')).toBeVisible();

  await dialog.getByRole('button', { name: 'Shortcuts' }).click();
  const record = async (keys: string) => {
    await dialog.getByRole('button', { name: /^Shortcut for Rename/ }).click();
    await page.keyboard.press(keys);
  };
  await record('Control+K');
  await expect(dialog.getByRole('alert')).toContainText('Terminal programs need Ctrl+K');
  await record(`${MODIFIER}+K`);
  await expect(dialog.getByRole('alert')).toContainText('already runs');
  await record('Escape');
  await record(`${MODIFIER}+U`);
  await expect(dialog.getByRole('button', { name: /^Shortcut for Rename.*U$/ })).toBeVisible();
  await page.keyboard.press('Escape');
  await page.keyboard.press(`${MODIFIER}+U`);
  await expect(page.getByRole('dialog', { name: 'Rename agent' })).toBeVisible();
});

test('the page hides its token, and says when the link is lost or the token refused', async ({
  page,
  app,
  home,
  shells,
}) => {
  const { origin, port } = new URL(app.url);
  expect(page.url()).toBe(`${origin}/`);
  await shells('one');
  await app.stop();
  const lost = page.getByRole('alert').filter({ hasText: 'Not connected' });
  await expect(lost).toBeVisible();

  const again = await serveApp(home.env, ['serve', '--port', port]);
  try {
    await page.goto(again.url);
    await expect(rowOf(page, 'one')).toBeVisible();
    await expect(lost).toBeHidden();
    await page.goto(`${origin}/#token=wrong`);
    await expect(page.getByRole('status')).toContainText('no valid token');
  } finally {
    await again.stop();
  }
});
