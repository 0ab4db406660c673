import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { DAY } from '../../app/quantities';
import { test as desktopTest } from '../support/desktop-app';
import { append, replyLine } from '../unit/usage/records';
import { paneOf, startAgent } from './main-job';
import { fromPalette, test } from './window-fixture';

test('usage goes from empty, through an error, to a chart that can be regrouped, priced and exported', async ({
  page,
  app,
  home,
}) => {
  const view = page.getByRole('dialog', { name: 'Usage' });
  await fromPalette(page, 'usage');
  await expect(view).toContainText('No usage is recorded yet');

  const accounts = join(home.env.BELLOWS_HOME, 'accounts.json');
  append(accounts, '{');
  await view.getByRole('button', { name: 'Read again' }).click();
  await expect(view.getByRole('alert')).toContainText('accounts.json is damaged');
  rmSync(accounts);

  const now = Date.now();
  append(
    join(home.home, '.claude/projects/p/one.jsonl'),
    replyLine({ id: 'a', at: now, output: 1e6 }),
    replyLine({ id: 'b', at: now - 3 * DAY, output: 2e6, model: '=mystery' }),
    replyLine({ id: 'c', at: now - 50 * DAY, output: 4e6 }),
  );
  await view.getByRole('button', { name: 'Try again' }).click();
  const cost = view.getByRole('definition').first();
  await expect(cost).toHaveText('$20.00+');
  await view.getByRole('radio', { name: '30 days' }).press('ArrowRight');
  await expect(cost).toHaveText('$100.00+');

  await view.getByRole('button', { name: 'Set prices' }).click();
  await view.getByRole('button', { name: 'Edit =mystery' }).press('Enter');
  await page.keyboard.type('1\n');
  await expect(view.getByRole('alert')).toContainText('both an input and an output');
  await view.getByLabel('Output').fill('3');
  await page.keyboard.press('Enter');
  await expect(view.getByRole('button', { name: 'Edit =mystery' })).toBeFocused();
  await view.getByRole('radio', { name: 'Spend' }).check();
  await expect(cost).toHaveText('$106.00');
  await expect(view.locator('.recharts-bar-rectangle path')).toHaveCount(3);

  await view.getByRole('radio', { name: 'Model' }).check();
  await expect(view.getByRole('rowheader')).toHaveText(['claude-opus-5-6', '=mystery', 'Total']);
  const download = page.waitForEvent('download');
  await view.getByRole('button', { name: 'Export CSV' }).click();
  const csv = readFileSync(await (await download).path(), 'utf8');
  expect(csv).toContain("\n'=mystery,1,10,0,0,2000000,6.00001,\n");
  expect(csv).toBe(`\ufeff${await app.bellows('usage', '--csv', '--by', 'model')}`);
});

test("an agent's chart follows its context, and marks its compaction", async ({ page, app, home, claude }) => {
  await startAgent(page, claude, home.project, 'one');
  for (const context of [40_000, 90_000, 160_000]) {
    claude.script.main.push({ context });
    await app.bellows('send', 'one', 'go on');
    await expect(paneOf(page, 'one').getByRole('button', { name: `Context of one: ${context / 1000}K` })).toBeVisible();
  }
  await paneOf(page, 'one').getByRole('button', { name: 'Context of one' }).click();
  const chart = page.getByLabel('Context over time, with 1 compaction marked');
  await expect(chart.locator('.recharts-reference-line')).toHaveCount(1);
  await chart.focus();
  await expect(page.locator('.recharts-tooltip-wrapper')).toContainText('40,000');
});

desktopTest('in Electron, usage is read on a thread and shown', async ({ launch, home }) => {
  append(join(home.home, '.claude/projects/p/one.jsonl'), replyLine({ id: 'a', at: Date.now(), output: 1e6 }));
  const { page } = await launch();
  await page.getByRole('button', { name: 'Usage' }).click();
  await expect(page.getByRole('definition').first()).toHaveText('$20.00');
  await expect(page.locator('.recharts-bar-rectangle path')).toHaveCount(1);
});
