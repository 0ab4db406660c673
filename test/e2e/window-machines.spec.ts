import { join } from 'node:path';
import { expect } from '@playwright/test';
import { hideContainerEngines } from '../support/podman';
import { hasSsh, startSshServer } from '../support/ssh-server';
import { audit } from './audit';
import { paneOf } from './main-job';
import { fromPalette, rowOf, screenOf, test, typeLine } from './window-fixture';

test('a machine is added in the window, and its pane says when it is disconnected', async ({ app, home, page }) => {
  test.skip(!hasSsh, 'It needs openssh-server and openssh-client.');
  hideContainerEngines(join(home.home, 'podman'));
  const server = await startSshServer(home.home);
  try {
    await page.getByRole('button', { name: 'Accounts' }).click();
    await page.getByRole('button', { name: 'Machines' }).click();
    const form = page.getByRole('form', { name: 'Add a machine' });
    await form.getByLabel('Host', { exact: true }).fill('new');
    await form.getByLabel('SSH config file').fill(server.config);
    await page.keyboard.press('Enter');
    const question = page.getByRole('region', { name: 'Question from new' });
    await expect(question).toContainText('SHA256:');
    await expect(question).toBeFocused();
    await page.keyboard.press('Tab');
    await page.keyboard.press('Enter');
    await expect(question.getByLabel('Answer')).toBeFocused();
    await audit(page, 'A question from ssh');
    await typeLine(page, 'open sesame');
    await expect(page.getByRole('list', { name: 'Machines' })).toContainText('SSH to new · connected');
    await app.bellows('machine', 'add', 'far', '--ssh-config', server.config);
    await page.keyboard.press('Escape');

    await fromPalette(page, 'New agent');
    await page.getByLabel('Machine').selectOption('far');
    await page.getByLabel('Folder').fill('~/project');
    await page.getByRole('radio', { name: /^Shell/ }).check();
    await page.getByRole('button', { name: 'Start agent' }).click();
    await expect(rowOf(page, 'shell')).toContainText('far');
    await expect(screenOf(page, 'shell')).toContainText('$');
    await typeLine(page, 'echo "from $SSH_CLIENT"');
    await expect(screenOf(page, 'shell')).toContainText('from 127.0.0.1');

    await page.getByRole('region', { name: 'Project project on far' }).hover();
    await page.getByRole('button', { name: 'Add an agent to project on far' }).click();
    await expect(page.getByLabel('Machine')).toHaveValue('far');
    await expect(page.getByLabel('Folder')).toHaveValue(home.project);
    await page.keyboard.press('Escape');

    server.cut();
    const banner = paneOf(page, 'shell').getByRole('status');
    await expect(banner).toContainText('Disconnected. far cannot be reached');
    expect(await app.bellows('ls')).toMatch(/^shell +shell +disconnected .* far:\//m);
    await server.mend();
    await expect(banner).toBeHidden();
    await expect(screenOf(page, 'shell')).toContainText('from 127.0.0.1');
    expect(await app.bellows('doctor', '--machine', 'far')).toMatch(/^Machine +far, SSH to far, linux\n.*\ntmux +3\./m);
  } finally {
    await app.stop();
    server.close();
  }
});
