import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { startCodex } from '../support/codex';
import { makeRepository } from '../support/repository';
import { serveApp } from '../support/served-app';
import { paneOf } from './main-job';
import { fromPalette, rowOf, test } from './window-fixture';

test('two CLIs race, are messaged together and relay a reply, and one is kept', async ({ page, home, claude }) => {
  const codex = await startCodex(home.home, [home.project]);
  makeRepository(home.home, home.project, { 'a.txt': 'one\n' });
  for (const [name, value] of Object.entries(claude.env))
    appendFileSync(join(home.home, '.bash_profile'), `export ${name}='${value}'\n`);
  const app = await serveApp(home.env);
  try {
    await app.bellows('set', '--kind', 'claude', 'arguments', claude.args.join(' '));
    await app.bellows('set', 'tasks.parallel', '0');
    await app.bellows('task', 'add', 'codex', 'Upgrade the test runner', '--cwd', home.project);
    await page.goto(app.url);
    await page.getByRole('button', { name: 'Tasks and races' }).click();
    const dialog = page.getByRole('dialog');
    await dialog.getByLabel('New task').fill('Count things');
    await dialog.getByLabel('Folder').fill('~/project');
    await dialog.getByRole('button', { name: 'Add to the queue' }).click();
    await expect(dialog.getByRole('alert')).toContainText('Choose at least one CLI');

    claude.script.main.push({ run: 'seq 3 > b.txt' }, { text: 'Counted to three.' });
    codex.script.main.push({ run: 'seq 5 > b.txt' }, { text: 'Counted to five.' });
    for (const name of ['Claude Code', 'Codex']) await dialog.getByRole('checkbox', { name }).check();
    await dialog.getByRole('button', { name: 'Race 2 CLIs now' }).click();
    const race = dialog.getByRole('table', { name: /^Race/ });
    await expect(race.getByRole('row', { name: /claude/ })).toContainText(/done1 file, \+3 −0.*\$/);
    await expect(race.getByRole('row', { name: /codex/ })).toContainText('done1 file, +5 −0');
    expect(await app.bellows('task', 'ls')).toMatch(/^1\. Upgrade the test runner +codex +waiting/m);
    await page.keyboard.press('Escape');

    await fromPalette(page, 'Message several');
    await dialog.getByLabel('Message').fill('Sum up');
    await dialog.getByRole('button', { name: 'Every agent' }).click();
    await dialog.getByRole('button', { name: 'Queue' }).click();
    await expect
      .poll(() => [claude, codex].map(({ requests }) => requests.some(({ prompt }) => prompt === 'Sum up')))
      .toEqual([true, true]);
    await app.bellows('wait', 'claude-count-things');

    await rowOf(page, 'claude-count-things').click({ button: 'right' });
    await page.getByRole('menuitem', { name: 'Pass its replies on' }).click();
    await dialog.getByLabel('Rounds').fill('2');
    await dialog.getByLabel('Begin with its last reply').check();
    await dialog.getByRole('button', { name: 'Start' }).click();
    await expect.poll(() => app.bellows('relay', 'ls')).toContain('round 2 of 2');
    await paneOf(page, 'codex-count-things').getByRole('button', { name: 'Relay' }).click();
    await page.getByRole('button', { name: 'Stop passing replies' }).click();
    await expect.poll(() => app.bellows('relay', 'ls')).toBe('No relays.\n');

    await fromPalette(page, 'Tasks and races');
    await race.getByRole('row', { name: /codex/ }).getByRole('button', { name: 'Keep' }).click();
    await expect(rowOf(page, 'claude-count-things')).toBeHidden();
    await expect(paneOf(page, 'codex-count-things')).toContainText('b.txt');
  } finally {
    await app.stop();
    await codex.close();
  }
});
