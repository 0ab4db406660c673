import { expect } from '@playwright/test';
import { serveApp } from '../support/served-app';
import { audit } from './audit';
import { startAgent } from './main-job';
import { fromPalette, test } from './window-fixture';

test('a phone is paired, answers a dialog, sends a message, outlasts a restart and is revoked', async ({
  page,
  browser,
  app,
  home,
  claude,
}) => {
  await startAgent(page, claude, home.project, 'checkout');
  await fromPalette(page, 'Pair a browser');
  await page.getByLabel('Pair a browser').fill('Phone');
  await page.keyboard.press('Enter');
  const code = page.getByRole('img', { name: 'The link as a QR code' });
  await expect(code).toBeVisible();
  await audit(page, 'A pairing link');
  const link = await page.getByRole('dialog').locator('output').innerText();

  const context = await browser.newContext({ viewport: { width: 390, height: 760 }, isMobile: true, hasTouch: true });
  const phone = await context.newPage();
  await phone.goto(link);
  await expect(page.getByRole('list', { name: 'Browsers' })).toContainText(/Phone.*connected/);
  await expect(code).toBeHidden();
  await page.close();

  claude.script.main.push({ approve: 'make deploy' }, { text: 'It is **live**.' }, { text: 'Welcome.' });
  await app.bellows('send', 'checkout', 'Ship the retry fix');
  const waiting = phone.getByRole('region', { name: 'Needs you' }).getByRole('button', { name: /Wants to run make/ });
  await expect(waiting).toBeVisible();
  await waiting.tap();
  const screen = phone.getByRole('region', { name: 'Screen' });
  await expect(screen).toContainText('Do you want to proceed?');
  await audit(phone, "A phone's screen and keys", 'body');
  await screen.getByRole('button', { name: 'Enter' }).tap();
  await expect(phone.getByText('It is live.')).toBeVisible();

  await app.stop();
  const again = await serveApp(home.env, ['serve']);
  try {
    await expect(phone.getByRole('alert').filter({ hasText: 'Not connected' })).toHaveCount(0);
    await phone.getByLabel('Message checkout').fill('Thanks');
    await phone.getByRole('button', { name: /^(Send|Queue)$/ }).tap();
    await expect(phone.getByText('Welcome.')).toBeVisible();
    expect(await phone.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
    await again.bellows('browser', 'revoke', 'Phone');
    await expect(phone.getByRole('alert').filter({ hasText: 'no valid token' })).toBeVisible();
  } finally {
    await context.close();
    await again.stop();
  }
});
