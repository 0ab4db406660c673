import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { serveApp } from '../support/served-app';
import { paneOf, startAgent } from './main-job';
import { test } from './window-fixture';

test('a message that a crash left unconfirmed is sent again only when the user says so', async ({
  page,
  app,
  home,
  claude,
}) => {
  // tmux would wake the program that this test freezes.
  await app.bellows('set', 'terminal.backend', 'pty');
  await startAgent(page, claude, home.project, 'fragile');
  const pane = paneOf(page, 'fragile');
  const [{ pid, conversation }] = await app.agents();
  process.kill(pid, 'SIGSTOP');
  await app.bellows('send', 'fragile', 'Ship it');
  await expect.poll(async () => (await app.agents())[0].queue[0].status).toBe('sending');
  process.kill(pid, 'SIGKILL');

  await pane.getByRole('button', { name: 'Start afresh' }).click();
  await expect(pane.getByRole('img', { name: 'Idle' })).toBeVisible();
  expect((await app.agents())[0].conversation).not.toBe(conversation);
  const prompts = () => claude.requests.filter(({ kind }) => kind === 'main').map(({ prompt }) => prompt);
  await pane.getByRole('button', { name: '1 unconfirmed' }).click();
  expect(prompts()).toEqual([]);
  await page.getByRole('button', { name: 'Resend' }).click();
  await expect.poll(prompts).toEqual(['Ship it']);
});

test('a first start reports damaged settings, and says how to get a missing CLI', async ({ page, home }) => {
  mkdirSync(home.env.BELLOWS_HOME);
  writeFileSync(join(home.env.BELLOWS_HOME, 'settings.json'), '{ "scopes": [');
  writeFileSync(join(home.home, '.bash_profile'), `PATH='${home.project}'\n`);
  const app = await serveApp(home.env);
  try {
    await page.goto(app.url);
    await expect(page.getByRole('listitem').filter({ hasText: 'Codex · Not installed' })).toContainText('npm install');
    const problem = page.getByRole('alert').filter({ hasText: 'settings.json.damaged' });
    await problem.getByRole('button', { name: 'Dismiss' }).click();
    await expect(problem).toBeHidden();
  } finally {
    await app.stop();
  }
});
