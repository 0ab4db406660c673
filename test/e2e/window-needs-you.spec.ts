import { expect } from '@playwright/test';
import { keyboardOf, paneOf } from './main-job';
import { MODIFIER, rowOf, test } from './window-fixture';

test('crashed agents notify unless muted, are visited in turn, and can be dismissed', async ({ page, app, shells }) => {
  // A headless browser shows no notification and always has the focus, so the first is recorded and the second denied.
  await page.addInitScript(() => {
    globalThis.shown = [];
    globalThis.Notification = class {
      static permission = 'granted';
      constructor(title, options) {
        shown.push(Object.assign(this, { title, ...options }));
      }
      close = () => shown.splice(shown.indexOf(this), 1);
    };
    document.hasFocus = () => false;
  });
  await page.reload();
  await shells('calm', 'muted', 'loud');
  await rowOf(page, 'muted').click({ button: 'right' });
  await page.getByRole('menuitem', { name: 'Mute' }).click();
  await expect(rowOf(page, 'muted').getByRole('img', { name: 'Muted' })).toBeVisible();

  for (const name of ['muted', 'loud']) {
    await app.bellows('keys', name, 'exit 3\r');
    await expect(rowOf(page, name)).toContainText('Exited');
  }
  await expect(page).toHaveTitle('(2) Bellows');
  await expect
    .poll(() => page.evaluate(() => shown.map(({ title, silent }) => ({ title, silent }))))
    .toEqual([{ title: 'loud exited', silent: true }]);
  await page.evaluate(() => shown[0].onclick());
  await expect(keyboardOf(page, 'loud')).toBeFocused();

  for (const name of ['muted', 'loud', 'muted']) {
    await page.keyboard.press(`${MODIFIER}+J`);
    await expect(keyboardOf(page, name)).toBeFocused();
  }
  await paneOf(page, 'muted').getByRole('button', { name: 'Dismiss' }).click();
  await expect(page).toHaveTitle('(1) Bellows');
  await expect(page.getByRole('region', { name: 'Needs you' })).not.toContainText('muted');
});
