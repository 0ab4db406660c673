import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { startAgent } from './main-job';
import { fromPalette, rowOf, test } from './window-fixture';

const SERVER = join(__dirname, '..', 'support', 'mcp-server.cjs');

test('a server is added, tested and imported, and an agent that may starts another under it', async ({
  page,
  app,
  home,
  claude,
}) => {
  await app.bellows('set', '--kind', 'claude', 'arguments', `${claude.args.join(' ')} --allowedTools mcp__bellows`);
  await startAgent(page, claude, home.project, 'lead');

  writeFileSync(join(home.project, '.mcp.json'), '{"mcpServers":{"repo":{"command":"node","args":["theirs.js"]}}}');
  await fromPalette(page, 'Manage MCP');
  const form = page.getByRole('form', { name: 'Add a server' });
  await form.getByLabel('Name').fill('mine');
  await form.getByLabel('Command or address').fill(`node "${SERVER}"`);
  await form.getByLabel('Variables').fill('API_KEY=bad-hush');
  await form.getByRole('button', { name: 'Add server' }).click();
  const servers = page.getByRole('list', { name: 'Your MCP servers' });
  const mine = servers.getByRole('listitem', { name: 'mine' });
  await mine.getByRole('button', { name: 'Test' }).click();
  await expect(mine.getByRole('alert')).toContainText('The key ••• is wrong.');
  await mine.getByRole('button', { name: 'Edit' }).click();
  await expect(mine.getByLabel('Variables')).toHaveValue('API_KEY=•••');
  await mine.getByLabel('Variables').fill('API_KEY=good-hush');
  await mine.getByRole('button', { name: 'Save' }).click();
  await mine.getByRole('button', { name: 'Test' }).click();
  await expect(mine.getByRole('status')).toContainText('whoami');
  await mine.getByLabel('project').click();
  await page.getByRole('button', { name: 'Import' }).click();
  await expect(servers.getByRole('listitem', { name: 'repo' }).getByLabel('project')).not.toBeChecked();
  // Claude Code would ask about it in a dialog of its own.
  rmSync(join(home.project, '.mcp.json'));
  await page.keyboard.press('Escape');

  await rowOf(page, 'lead').click({ button: 'right' });
  await page.getByRole('menuitem', { name: 'MCP servers' }).click();
  await expect(page.getByRole('checkbox', { name: /^mine/ })).toBeChecked();
  await page.getByRole('checkbox', { name: /^bellows/ }).click();
  await expect(page.getByRole('checkbox', { name: /^bellows/ })).toBeChecked();
  await page.getByRole('button', { name: 'Restart now' }).click();
  await expect.poll(async () => (await app.agents())[0].mcpServers).toEqual(['bellows', 'mine']);
  await expect(page.getByRole('button', { name: 'Restart now' })).toBeHidden();
  await page.keyboard.press('Escape');

  await app.bellows('new', 'shell', '--name', 'later', '--cwd', home.project);
  claude.script.main.push({ mcp: { server: 'bellows', tool: 'start_agent', input: { name: 'kid', prompt: 'Go' } } });
  await app.bellows('send', 'lead', 'Delegate');
  await expect(rowOf(page, 'kid').getByRole('img', { name: 'Started by lead' })).toBeVisible();
  await expect(page.getByRole('region', { name: /^Project/ }).locator('.agent-row')).toHaveText([
    /^lead/,
    /^kid/,
    /^later/,
  ]);
});
