import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { KEY, startResponsesApi } from '../support/openai/server';
import { audit } from './audit';
import { paneOf } from './main-job';
import { test, typeLine } from './window-fixture';

test('a chat streams, stops, retries, changes its model and compacts, with no terminal', async ({
  app,
  home,
  page,
}) => {
  const api = await startResponsesApi();
  try {
    writeFileSync(join(home.project, 'plan.md'), 'Ship on Friday.\n');
    await app.bellows('set', 'chat.address', api.address);
    await app.bellows('set', 'compaction.threshold', '40k');
    await expect(page.getByRole('button', { name: 'Start OpenAI chat' })).toBeVisible();
    // Enter comes before the list of CLIs does.
    const sendHeld = await page.evaluateHandle(() => {
      const { send } = WebSocket.prototype;
      const held = [];
      WebSocket.prototype.send = function (message) {
        held.push(() => send.call(this, message));
      };
      return () => {
        WebSocket.prototype.send = send;
        for (const each of held) each();
      };
    });
    await page.getByRole('button', { name: 'Start OpenAI chat' }).click();
    await page.getByLabel('Folder', { exact: true }).fill(home.project);
    await page.keyboard.press('Enter');
    await sendHeld.evaluate((send) => send());
    await expect(page.getByRole('dialog').getByRole('alert')).toContainText('no API key');
    await expect(page.getByLabel('API key')).toBeInViewport();
    await audit(page, 'A new chat, refused');
    await page.getByLabel('API key').fill(KEY);
    await page.getByRole('button', { name: 'Start agent' }).click();

    const pane = paneOf(page, 'openai');
    const log = pane.getByRole('log');
    await expect(pane.getByLabel('Message openai')).toBeFocused();
    await expect(pane.getByRole('button', { name: 'Terminal' })).toBeHidden();
    api.script.push(
      { calls: [['read', { path: 'plan.md' }]] },
      { text: 'It ships **soon**, as far as I can tell', hold: new Promise(() => {}) },
      { text: 'On **Friday**.', thinks: 45_000 },
    );
    await typeLine(page, 'When do we ship?');
    await expect(log.locator('strong')).toHaveText('soon');
    await audit(page, 'A chat', 'main');
    await pane.getByRole('button', { name: 'Stop' }).click();
    await expect(log).toContainText('Stopped.');
    await expect(log.locator('strong')).toHaveText(['soon']);

    await pane.getByLabel('Model').selectOption('gpt-6-luna');
    await pane.getByRole('button', { name: 'Retry' }).click();
    await expect(log.locator('strong')).toHaveText(['soon', 'Friday']);
    expect(api.requests.at(-1).body.model).toBe('gpt-6-luna');

    let release: () => void;
    api.script.push({ text: 'The release manager does.', hold: new Promise((done) => (release = done)) });
    await pane.getByLabel('Message openai').focus();
    await typeLine(page, 'Who decides?');
    await expect(log).toContainText('Compacting the conversation context…');
    release();
    await expect(log).toContainText(
      /Context compacted \(removed 3 messages, 44k tokens\).*The release manager does\.$/,
    );

    await page.setViewportSize({ width: 390, height: 760 });
    api.script.push({ text: 'Also **here**, on a small screen', hold: new Promise(() => {}) });
    await app.bellows('send', 'openai', 'And on a phone?');
    const phone = page.locator('.phone');
    await expect(phone.getByRole('log').locator('strong').last()).toHaveText('here');
    await phone.getByRole('button', { name: 'Stop' }).click();
    await expect(phone.getByRole('button', { name: 'Retry' })).toBeVisible();
    expect(api.rejections).toEqual([]);
  } finally {
    await api.close();
  }
});
