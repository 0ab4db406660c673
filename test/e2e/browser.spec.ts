import { expect } from '@playwright/test';
import { startCodex } from '../support/codex';
import { doMainJob, keyboardOf, paneOf, startAgent } from './main-job';
import { MODIFIER, rowOf, test } from './window-fixture';

test('a user makes an agent, types in it, watches the meter and sees it compacted', async ({
  page,
  app,
  home,
  claude,
}) => {
  await doMainJob(page, claude, home.project);
  // The CLI's own figure for the size before also counts the few tokens of its last reply.
  const before = expect.closeTo(157_000, -3);
  expect((await app.agents())[0]?.compactions).toMatchObject([{ trigger: 'threshold', before }]);
});

test('a queued message waits for a draft, and its notice leads back to the pane', async ({
  page,
  app,
  home,
  shells,
}) => {
  const codex = await startCodex(home.home, [home.project]);
  try {
    await startAgent(page, codex, home.project, 'billing');
    await page.keyboard.type('half');
    await expect.poll(() => app.bellows('screen', 'billing')).toContain('half');
    await page.keyboard.press(`${MODIFIER}+L`);
    const queue = page.getByRole('dialog', { name: 'Message queue' });
    for (const text of ['Never mind', 'Add a currency']) {
      await queue.getByRole('textbox').fill(text);
      await page.keyboard.press('Enter');
      await expect(queue.getByRole('textbox')).toHaveValue('');
    }
    await expect(queue.getByRole('status')).toContainText(/draft/);
    await queue.getByRole('button', { name: 'Withdraw' }).first().click();
    await expect(queue).not.toContainText('Never mind');
    await page.keyboard.press('Escape');
    await expect(keyboardOf(page, 'billing')).toBeFocused();

    await app.bellows('set', 'compaction.notice', '30m');
    await shells('other');
    await rowOf(page, 'other').click();
    codex.script.main.push({ text: 'Invoices have a currency.', context: 157_000 });
    await app.bellows('keys', 'billing', '\x7f'.repeat(4));
    const notice = page.getByRole('region', { name: 'Notices' }).getByRole('button', { name: /billing finished/ });
    await notice.hover();
    await expect(page.getByRole('region', { name: 'Needs you' })).toContainText('billing');
    await notice.click();
    await expect(keyboardOf(page, 'billing')).toBeFocused();
    await expect(page.getByRole('region', { name: 'Needs you' })).toBeHidden();

    const pane = paneOf(page, 'billing');
    await pane.getByRole('button', { name: 'Never here' }).click();
    await expect(pane.getByText(/Compacting in/)).toBeHidden();
    await page.getByRole('button', { name: /Automatic compaction is off for billing.*Undo/ }).click();
    await pane.getByRole('button', { name: 'Now', exact: true }).click();
    await expect(pane.getByText(/^Compacted/)).toBeVisible();
    expect(codex.requests.filter(({ kind }) => kind === 'main').map(({ prompt }) => prompt)).toEqual([
      'Add a currency',
    ]);
  } finally {
    await codex.close();
  }
});
