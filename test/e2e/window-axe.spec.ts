import { expect } from '@playwright/test';
import { type CommandId, commands } from '../../app/commands';
import { makeRepository } from '../support/repository';
import { audit } from './audit';
import { paneOf } from './main-job';
import { MODIFIER, test } from './window-fixture';

/** A title that ends in an ellipsis opens a dialog. These do so without one. */
const ALSO: CommandId[] = ['agent.message', 'agent.lastReply', 'agent.context', 'agent.details'];
/** The first needs an agent at its cap, and is audited with budgets. The others open Settings, whose pages are walked by themselves. */
const NOT: CommandId[] = [
  'agent.raiseCap',
  'palette.open',
  'settings.open',
  'accounts.open',
  'mcp.open',
  'machines.open',
  'browsers.open',
  'shortcuts.open',
  'agent.settings',
  'agent.mcp',
];
const dialogs = commands.filter(({ id, title }) => ALSO.includes(id) || (title.endsWith('…') && !NOT.includes(id)));

test('every dialog and settings page takes the keyboard and passes axe, light and dark', async ({
  page,
  app,
  home,
  claude,
}) => {
  makeRepository(home.home, home.project, { 'cart.js': 'export const total = 1;\n' });
  claude.script.main.push(
    { run: 'echo "export const tax = 2;" >> cart.js' },
    { text: 'Added **tax**.', context: 9000 },
  );
  const env = Object.entries(claude.env).flatMap(([name, value]) => ['--env', `${name}=${value}`]);
  await app.bellows(
    'new',
    'claude',
    '--name',
    'cart',
    '--cwd',
    home.project,
    '--worktree',
    '--prompt',
    'Tax',
    ...env,
    '--',
    ...claude.args,
  );
  await audit(page, 'The window', 'body');
  await app.bellows('wait', 'cart');
  const dialog = page.getByRole('dialog');

  for (const { title } of dialogs) {
    await page.keyboard.press(`${MODIFIER}+K`);
    await page.getByRole('combobox').fill(title);
    if (title === dialogs[0].title) await audit(page, 'The palette');
    await page.keyboard.press('Enter');
    await page.locator('[role="dialog"]:not(:has(.palette)):focus-within').waitFor();
    if (title.startsWith('Usage')) await dialog.getByRole('table').waitFor();
    await audit(page, title);
    await page.keyboard.press('Escape');
    await paneOf(page, 'cart').locator(':focus').waitFor();
  }

  // A page's tabs are all mounted, so one audit can take them together.
  await page.addStyleTag({ content: '.tab-page { display: block !important }' });
  await page.keyboard.press(`${MODIFIER}+,`);
  for (const link of await dialog.getByRole('navigation').locator('[aria-current]').all()) {
    await expect(link).toBeFocused();
    await page.keyboard.press('Enter');
    await audit(page, `Settings, ${await link.innerText()}`);
    await link.press('ArrowDown');
    if (await page.locator('[aria-expanded]:focus').count()) await page.keyboard.press('ArrowDown');
  }
  await page.keyboard.press('Escape');

  for (const [tab, text] of [
    ['Conversation', 'Added tax.'],
    ['Changes', 'export const tax'],
  ]) {
    await page.getByRole('button', { name: tab, exact: true }).click();
    await expect(page.getByText(text).filter({ visible: true }).first()).toBeVisible();
    await audit(page, tab, 'main');
  }
});
