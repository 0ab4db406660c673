import { expect } from '@playwright/test';
import { audit } from './audit';
import { keyboardOf, paneOf, startAgent } from './main-job';
import { rowOf, test } from './window-fixture';

test('a cap pauses an agent, and its banner raises the cap and goes on', async ({ page, app, home, claude }) => {
  await startAgent(page, claude, home.project, 'images', '1b');
  const pane = paneOf(page, 'images');
  const budget = pane.getByRole('button', { name: 'Budget of images' });
  await expect(budget).toHaveText('Budget 0 / 1B');
  claude.script.main.push({ context: 20_000 });
  await app.bellows('send', 'images', 'Measure');
  await app.bellows('wait', 'images');
  const each = (await app.agents())[0].budget.used;

  await budget.click();
  const tokens = page.getByLabel('Budget in tokens', { exact: true });
  await tokens.fill('plenty');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('dialog').getByRole('alert')).toContainText('"plenty" is not a size');
  await tokens.fill(String(Math.round(each * 1.2)));
  await page.keyboard.press('Enter');
  await expect(rowOf(page, 'images')).toContainText('Near budget');

  claude.script.main.push(...Array.from({ length: 10 }, () => ({ run: 'true', context: 20_000 })));
  await app.bellows('send', 'images', 'Resize them all');
  await expect(pane.getByText(/^Paused\. It has used/)).toBeVisible();
  await expect(rowOf(page, 'images')).toContainText('Over budget');
  await expect(page.getByRole('region', { name: 'Needs you' })).toContainText(/Over budget.*It has used/);
  await expect.poll(async () => (await app.agents())[0].finishedAt).not.toBeNull();
  claude.script.main.length = 0;

  await pane.getByRole('button', { name: 'Raise the cap' }).click();
  const suggestion = await tokens.inputValue();
  await tokens.fill('1');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('dialog').getByRole('alert')).toContainText('no more than it has already used');
  await audit(page, 'Raising a cap, refused');
  await tokens.fill(suggestion);
  await page.getByRole('button', { name: 'Raise and continue' }).click();
  await expect(budget).toContainText(`/ ${suggestion}`);
  await expect(keyboardOf(page, 'images')).toBeFocused();
  await expect.poll(() => claude.requests.findLast(({ kind }) => kind === 'main').prompt).toBe('Continue.');
});
