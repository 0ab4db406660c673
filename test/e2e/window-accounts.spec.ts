import { expect } from '@playwright/test';
import { DAY, HOUR } from '../../app/quantities';
import { signInToPlan } from '../support/codex/plan-server';
import { audit } from './audit';
import { test } from './window-fixture';

test('an account is added in the window, and its plan shows in the status bar until it resets', async ({
  app,
  page,
}) => {
  await page.getByRole('button', { name: 'Accounts' }).click();
  const form = page.getByRole('form', { name: 'Add an account' });
  const add = form.getByRole('button', { name: 'Add account' });
  await form.getByLabel('CLI').selectOption('DeepSeek through Claude Code');
  await form.getByLabel('Name').fill('cheap');
  await add.click();
  await expect(form.getByRole('alert')).toContainText('DeepSeek needs an API key');
  await form.getByLabel('API key').fill('sk-made-up');
  await add.click();
  const cheap = page.getByRole('listitem').filter({ hasText: 'Claude Code · cheap' });
  await expect(cheap).toContainText('ANTHROPIC_AUTH_TOKEN');

  await form.getByLabel('CLI').selectOption('Codex');
  await form.getByLabel('Name').fill('work');
  await add.click();
  await expect(page.getByText('Added work. Sign in to use it.')).toBeVisible();
  await cheap.getByRole('button', { name: 'Remove' }).click();
  await cheap.getByRole('button', { name: 'Remove it and its keys' }).click();
  await expect(cheap).toBeHidden();
  await page.keyboard.press('Escape');

  const now = Math.floor(Date.now() / 1000) * 1000;
  const { folder } = JSON.parse(await app.bellows('account', 'ls', '--json')).find(({ name }) => name === 'work');
  const plan = await signInToPlan(folder, [
    { minutes: 300, usedPercent: 82, resetsAt: now + 2.5 * HOUR },
    { minutes: 10_080, usedPercent: 37, resetsAt: now + 4 * DAY },
  ]);
  try {
    await app.bellows('account', 'login', 'work', '--', 'status');
    const meters = page.getByRole('contentinfo').getByRole('button', { name: /Codex · work/ });
    await expect(meters).toContainText(/5 h\s+82% resets .*Week\s+37%/);
    await meters.click();
    await expect(page.getByRole('dialog', { name: 'Plan of Codex · work' })).toContainText(/Resets in 2 h \d+ min/);
    await audit(page, 'A plan');
    await page.clock.setFixedTime(now + 3.5 * HOUR);
    await expect(meters).toContainText(/5 h\s+0%Week\s+37%read 3 h \d+ min ago/);
  } finally {
    plan.close();
  }
});
