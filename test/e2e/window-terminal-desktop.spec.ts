import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { test } from '../support/desktop-app';
import { commandLine } from '../support/served-app';
import { dropFiles, startRecorder } from './terminal-input';

test('in Electron a dropped file is its own path, a pasted image is stored, a right click pastes, and Alt stays in the terminal', async ({
  launch,
  home,
}) => {
  const { page, inMain } = await launch();
  await expect(page.getByRole('heading', { name: 'Start your first agent' })).toBeVisible();
  const received = await startRecorder(page, commandLine(home.env), home.project);
  const file = join(home.project, "it's $(here).txt");
  writeFileSync(file, '');
  await dropFiles(page, [file, home.project]);
  await received(`\x1b[200~'${home.project}/it'\\''s $(here).txt' \x1b[201~\x1b[200~${home.project} \x1b[201~`);

  await inMain(({ clipboard, nativeImage }) =>
    clipboard.writeImage(nativeImage.createFromBitmap(Buffer.alloc(16, 255), { width: 2, height: 2 })),
  );
  await inMain(({ window: { webContents } }) =>
    process.platform === 'darwin'
      ? webContents.paste()
      : webContents.sendInputEvent({ type: 'keyDown', keyCode: 'V', modifiers: ['control', 'shift'] }),
  );
  await received(/^\x1b\[200~\S+\/bellows\/pasted\/\S+\.png \x1b\[201~$/);

  // Nobody is there to choose from a native menu.
  await inMain(({ clipboard, Menu }) => {
    clipboard.writeText('copied');
    Menu.prototype.popup = function () {
      this.items.find(({ label }) => label === 'Paste').click();
    };
  });
  await page.locator('.xterm-screen').click({ button: 'right', modifiers: ['Shift'] });
  await received('\x1b[200~copied\x1b[201~');

  // Electron gives the menu bar only a key that the page has left alone.
  const leftAlone = await page
    .getByLabel('Terminal input')
    .evaluate((input) =>
      input.dispatchEvent(new KeyboardEvent('keydown', { key: 'Alt', altKey: true, cancelable: true })),
    );
  expect(leftAlone).toBe(false);
});
