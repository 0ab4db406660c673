import { expect } from '@playwright/test';
import { keyboardOf, paneOf } from './main-job';
import { MODIFIER, rowOf, test } from './window-fixture';

test('crashed agents notify unless muted, are visited in turn, and can be dismissed', async ({ page, app, shells }) => {
  await page.context().grantPermissions(['notifications']);
  // A headless browser always has the focus.
  await page.addInitScript(() => {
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
  const [worker] = page.context().serviceWorkers();
  const shown = async () => (await registration.getNotifications()).map(({ title, silent }) => ({ title, silent }));
  await expect.poll(() => worker.evaluate(shown)).toEqual([{ title: 'loud exited', silent: true }]);
  await worker.evaluate(async () => {
    const [notification] = await registration.getNotifications();
    self.dispatchEvent(new NotificationEvent('notificationclick', { notification }));
  });
  await expect(keyboardOf(page, 'loud')).toBeFocused();

  for (const name of ['muted', 'loud', 'muted']) {
    await page.keyboard.press(`${MODIFIER}+J`);
    await expect(keyboardOf(page, name)).toBeFocused();
  }
  await paneOf(page, 'muted').getByRole('button', { name: 'Dismiss' }).click();
  await expect(page).toHaveTitle('(1) Bellows');
  await expect(page.getByRole('region', { name: 'Needs you' })).not.toContainText('muted');
});
