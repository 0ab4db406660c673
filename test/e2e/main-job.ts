import { expect, type Page } from '@playwright/test';
import type { ScriptedCli } from '../support/scripted-cli';

const TITLES: Record<string, string> = { claude: 'Claude Code', codex: 'Codex' };

/** A pane with its header. */
export const paneOf = (page: Page, name: string) => page.getByRole('region', { name, exact: true });

export const keyboardOf = (page: Page, name: string) => paneOf(page, name).getByLabel('Terminal input');

/** Makes an agent through the dialog, and waits until its CLI is ready. */
export async function startAgent(page: Page, cli: ScriptedCli, folder: string, name: string, budget = '') {
  await page.getByRole('navigation').getByRole('button', { name: 'New agent' }).click();
  const dialog = page.getByRole('dialog', { name: 'New agent' });
  await dialog.getByLabel('Folder').fill(folder);
  await dialog.getByRole('radio', { name: new RegExp(`^${TITLES[cli.kind]} \\d`) }).check();
  await dialog.getByLabel('Name', { exact: true }).fill(name);
  await dialog.getByLabel('Budget').fill(budget);
  await dialog.getByText('Arguments and environment').click();
  await dialog.getByLabel('Arguments').fill(cli.args.map((word) => `'${word}'`).join(' '));
  await dialog.getByLabel('Environment').fill(
    Object.entries(cli.env)
      .map((pair) => pair.join('='))
      .join('\n'),
  );
  await dialog.getByRole('button', { name: 'Start agent' }).click();
  await expect(paneOf(page, name).getByRole('img', { name: 'Idle' })).toBeVisible();
  await expect(keyboardOf(page, name)).toBeFocused();
}

/** Makes an agent, types in its terminal, watches the meter and sees the compaction. For any host's page. */
export async function doMainJob(page: Page, cli: ScriptedCli, folder: string, name = 'checkout-retry') {
  await startAgent(page, cli, folder, name);
  const pane = paneOf(page, name);
  const meter = pane.getByRole('button', { name: `Context of ${name}` });
  const requests = (kind: string) => cli.requests.filter((request) => request.kind === kind);
  const ask = async (prompt: string, text: string, context: number) => {
    cli.script.main.push({ text, context });
    await page.keyboard.type(prompt);
    // A CLI may take an Enter that follows fast typing for part of a paste. End is a key that no paste holds.
    await page.keyboard.press('End');
    await page.keyboard.press('Enter');
    await expect.poll(() => requests('main').at(-1)?.prompt).toContain(prompt);
  };

  await ask('Read the payment code', 'I have read it.', 141_000);
  await expect(meter).toHaveText('141K / 150K');
  await expect(pane.getByRole('img', { name: 'Finished' })).toBeVisible();
  await expect(pane.getByText(/Compacts in .* if left idle/)).toBeVisible();
  expect(requests('compaction')).toHaveLength(0);

  await ask('Now add retries', 'Retries are in.', 157_000);
  await expect(meter).toHaveText('157K / 150K');
  await expect(pane.getByText(/Compacting in \d+ s, at the threshold/)).toBeVisible();
  await expect(pane.getByText(/Compacted at the threshold.*157K/)).toBeVisible();
  await expect(meter).not.toContainText('157K');
  expect(requests('compaction')).toHaveLength(1);

  await pane.getByRole('button', { name: 'Last reply' }).click();
  await expect(page.getByRole('dialog', { name: `Last reply from ${name}` })).toContainText('Retries are in.');
  await page.keyboard.press('Escape');
}
