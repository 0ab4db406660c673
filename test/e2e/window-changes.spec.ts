import { existsSync } from 'node:fs';
import { expect } from '@playwright/test';
import { folderAt, makeRepository } from '../support/repository';
import { audit } from './audit';
import { paneOf } from './main-job';
import { fromPalette, test } from './window-fixture';

const source = (tries: number) =>
  `// Retries a payment.\nexport function retry(pay: () => boolean) {\n  const tries = ${tries};\n  return pay() || tries;\n}\n`;

test('an agent gets a worktree, its diff is read and commented on, and its work is merged', async ({
  page,
  app,
  home,
  claude,
}) => {
  const main = makeRepository(home.home, home.project, { 'src/retry.ts': source(1), '.gitignore': '.env\n*.log\n' });
  main.write({ '.env': 'KEY=1\n' });
  await page.getByRole('navigation').getByRole('button', { name: 'New agent' }).click();
  const dialog = page.getByRole('dialog');
  await dialog.getByLabel('Folder').fill(home.project);
  await dialog.getByRole('radio', { name: /^Shell/ }).check();
  await dialog.getByLabel('Name', { exact: true }).fill('rival');
  await dialog.getByLabel('its own branch and worktree').check();
  await dialog.getByLabel('Set-up command').fill('cp .env setup.log');
  await dialog.getByRole('button', { name: 'Start agent' }).click();
  await expect(paneOf(page, 'rival').getByRole('button', { name: 'bellows/rival' })).toBeVisible();
  await page.keyboard.type('echo >> src/retry.ts\n');
  await expect(paneOf(page, 'rival').getByRole('button', { name: 'bellows/rival +1' })).toBeVisible();

  const variables = Object.entries(claude.env).flatMap((pair) => ['--env', pair.join('=')]);
  await app.bellows(
    'new',
    'claude',
    '--name',
    'fix',
    '--cwd',
    home.project,
    '--worktree',
    ...variables,
    '--',
    ...claude.args,
  );
  const worktree = folderAt(home.home, (await app.agents())[1].cwd);
  expect(worktree.read('setup.log')).toBe('KEY=1\n');
  worktree.write({
    'src/retry.ts': source(3),
    'a.png': Buffer.from([0]),
    'page.html': '<img src=x onerror=alert(1)>\n',
  });
  await fromPalette(page, 'fix');
  await fromPalette(page, 'Show changes');
  const pane = paneOf(page, 'fix');
  await expect(pane.getByText('A binary file, untracked')).toBeVisible();
  await expect(pane.getByText('rival has also changed src/retry.ts.')).toBeVisible();
  await page.keyboard.press('ArrowDown');
  await expect(pane.getByRole('group', { name: 'Diff of page.html' })).toContainText('<img src=x onerror=alert(1)>');
  await page.keyboard.press('ArrowDown');
  const diff = pane.getByRole('group', { name: 'Diff of src/retry.ts' });
  await expect(diff.locator('[data-kind=added] .hljs-number')).toHaveText('3');

  await diff.getByRole('button', { name: 'Comment on removed line 3' }).click();
  await page.keyboard.type('One was enough\n');
  await page.keyboard.press('ArrowDown');
  await page.keyboard.press('Enter');
  await page.keyboard.type('Name this\n');
  await pane.getByRole('button', { name: 'Side by side' }).click();
  await page.reload();
  await expect(diff.locator('.diff-row', { hasText: 'tries = 1' })).toContainText('tries = 3');
  await expect(diff.getByRole('textbox')).toHaveCount(2);
  await pane.getByRole('button', { name: 'Send to fix' }).click();
  await expect(diff.getByRole('textbox')).toHaveCount(0);
  const prompt = () => claude.requests.findLast(({ kind }) => kind === 'main')?.prompt;
  await expect.poll(prompt).toMatch(/retry\.ts:3 \(a removed.*= 1;\nOne was enough.*retry\.ts:3\n.*= 3;\nName this/s);

  main.commit({ 'src/retry.ts': source(2) });
  await pane.getByRole('button', { name: 'Merge…' }).click();
  await dialog.getByLabel('Commit message').fill('Retry three times');
  await dialog.getByRole('button', { name: 'Commit and merge' }).click();
  await expect(dialog.getByRole('list', { name: 'Conflicts' })).toHaveText('src/retry.ts');
  await audit(page, 'A conflict');
  claude.script.main.push({ run: 'git merge -X ours --no-edit main' }, {});
  await dialog.getByRole('button', { name: 'Have fix resolve it' }).click();
  await expect(dialog).toBeHidden();
  await app.bellows('wait', 'fix');
  expect(await app.bellows('git', 'merge', 'fix')).toBe('Merged.\n');
  expect(main.read('src/retry.ts')).toBe(source(3));
  await expect(pane.getByText('Nothing differs from the base branch')).toBeVisible();

  await expect(app.bellows('git', 'remove', 'fix')).rejects.toThrow('would lose the files listed');
  await fromPalette(page, 'Remove the worktree');
  await expect(dialog.getByRole('list', { name: 'Lost' })).toHaveText('setup.logignored by git');
  await dialog.getByRole('button', { name: 'Remove and lose these' }).click();
  await expect(dialog).toBeHidden();
  await expect(pane).toBeHidden();
  expect(existsSync(worktree.root)).toBe(false);
  expect(await app.bellows('git', 'ls')).toMatch(/^NAME.*\nrival +bellows\/rival +main +1 file, \+1 -0 +- .*\n$/);
});
