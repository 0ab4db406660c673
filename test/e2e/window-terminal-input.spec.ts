import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, type Page } from '@playwright/test';
import { keyboardOf, paneOf } from './main-job';
import { dropFiles, startRecorder } from './terminal-input';
import { fromPalette, MODIFIER, screenOf, test, typeLine } from './window-fixture';

const rowsOf = (page: Page, name: string) => screenOf(page, name).locator('> div');

test('pastes, drops, an input method and the mouse reach the program exactly (T4)', async ({
  page,
  context,
  app,
  home,
}) => {
  const received = await startRecorder(page, app, home.project);
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  const paste = async (text: string) => {
    await page.evaluate((text) => navigator.clipboard.writeText(text), text);
    await page.keyboard.press(`${MODIFIER}+V`);
  };

  await paste('one\r\n\ttwo\x1b[201~\nrm 漢字');
  await received('\x1b[200~one\r\ttwo[201~\rrm 漢字\x1b[201~');
  await paste('a line é\n'.repeat(100_000));
  await received(`\x1b[200~${'a line é\r'.repeat(100_000)}\x1b[201~`);
  await paste('x'.repeat(5_000_001));
  await expect(page.getByText('Drop it as a file instead')).toBeVisible();

  const devtools = await context.newCDPSession(page);
  await devtools.send('Input.imeSetComposition', { text: 'にほん', selectionStart: 3, selectionEnd: 3 });
  await devtools.send('Input.dispatchKeyEvent', {
    type: 'rawKeyDown',
    key: 'Enter',
    modifiers: 8,
    windowsVirtualKeyCode: 229,
  });
  await devtools.send('Input.insertText', { text: '日本' });
  await received('日本');
  await page.keyboard.press('Shift+Enter');
  await received('\x1b\r');

  await page.evaluate(async () => {
    const image = await new OffscreenCanvas(2, 2).getContext('2d').canvas.convertToBlob();
    await navigator.clipboard.write([new ClipboardItem({ 'image/png': image })]);
  });
  await page.keyboard.press(`${MODIFIER}+V`);
  const [, image] = await received(/^\x1b\[200~(\S+\/bellows\/pasted\/\S+\.png) \x1b\[201~$/);
  expect([readFileSync(image).toString('latin1', 1, 4), statSync(image).mode & 0o777]).toEqual(['PNG', 0o600]);

  const [notes, large] = [join(home.project, 'my notes.txt'), join(home.project, 'large.bin')];
  writeFileSync(notes, 'Remember');
  writeFileSync(large, Buffer.alloc(21 * 1024 * 1024));
  await dropFiles(page, [notes, large]);
  const [, copy] = await received(/^\x1b\[200~(\S+\/my_notes\.txt) \x1b\[201~$/);
  expect(readFileSync(copy, 'utf8')).toBe('Remember');
  await expect(page.getByText('large.bin is larger than 20 MB')).toBeVisible();

  const { x, y, height } = await rowsOf(page, 'one').nth(2).boundingBox();
  await page.mouse.click(x + 2, y + height / 2);
  await received('\x1b[<0;1;3M\x1b[<0;1;3m');
});

test('colours, wide characters and links outlast a reload, and text zooms and reflows', async ({
  page,
  context,
  app,
  shells,
}) => {
  await shells('one');
  const address = `${new URL(app.url).origin}/elsewhere`;
  await context.route(address, (route) => route.fulfill({ body: 'Elsewhere' }));
  const lines = String.raw`\e]8;;${address}\aa link\e]8;;\a\n\e[38;2;255;120;0morange\e[m\n漢字🚀\e[1m|\e[m\nabcdef\e[1m|\e[m\n%0200d\n`;
  await app.bellows('keys', 'one', `clear; printf '${lines}' 7\r`);
  await expect(rowsOf(page, 'one').first()).toHaveText('a link');
  await app.bellows('set', 'theme', 'dark');
  await page.reload();
  const screen = screenOf(page, 'one');
  await expect(screen.getByText('orange')).toHaveCSS('color', 'rgb(255, 120, 0)');
  const [wide, narrow] = await Promise.all((await screen.getByText('|').all()).map((bar) => bar.boundingBox()));
  expect(Math.abs(wide.x - narrow.x)).toBeLessThan(1);

  const { x, y } = await rowsOf(page, 'one').first().boundingBox();
  await page.mouse.move(x + 10, y + 5);
  await expect(page.locator('.xterm-cursor-pointer')).toBeVisible();
  const [tab] = await Promise.all([context.waitForEvent('page'), page.mouse.click(x + 10, y + 5)]);
  await expect(tab).toHaveURL(address);
  await tab.close();

  const width = async () => (await rowsOf(page, 'one').nth(4).innerText()).length;
  const usual = await width();
  await page.keyboard.press(`${MODIFIER}+Equal`);
  await expect(screen).toHaveCSS('font-size', '14px');
  await expect.poll(width).toBeLessThan(usual);
  expect((await app.bellows('screen', 'one')).replaceAll('\n', '')).toContain(`|${'0'.repeat(199)}7$`);
  await page.keyboard.press(`${MODIFIER}+Digit0`);
  await expect.poll(width).toBe(usual);

  await fromPalette(page, 'Agent details');
  const details = page.getByRole('dialog', { name: 'Details of one' });
  await expect(details).toContainText(`Process id${(await app.agents())[0].pid}`);
  await expect(details.getByText(/COLORTERM/).locator('xpath=preceding-sibling::dt[1]')).toHaveText('Bellows');
  await expect(details.getByText(/\bHOME\b/).locator('xpath=preceding-sibling::dt[1]')).toHaveText('Login shell');
});

test('of two windows the one last used sizes the pane, and the other shows it whole', async ({
  page,
  context,
  app,
  shells,
}) => {
  await shells('one');
  await keyboardOf(page, 'one').focus();
  await typeLine(page, 'seq 100');
  await expect(screenOf(page, 'one')).toContainText('99100');
  const rows = await rowsOf(page, 'one').count();

  const small = await context.newPage();
  await small.setViewportSize({ width: 900, height: 500 });
  await small.goto(app.url);
  await keyboardOf(small, 'one').focus();
  await expect.poll(() => rowsOf(page, 'one').count()).toBeLessThan(rows);

  await typeLine(page, 'printf "%0300d\\n"');
  await expect(rowsOf(small, 'one')).toHaveCount(rows);
  const [frame, screen] = await Promise.all(
    ['.terminal-cells', '.xterm-screen'].map((part) => paneOf(small, 'one').locator(part).boundingBox()),
  );
  expect([screen.width <= frame.width, screen.height <= frame.height]).toEqual([true, true]);

  await small.keyboard.press('a');
  await expect.poll(() => rowsOf(page, 'one').count()).toBeLessThan(rows);
  await expect(small.locator('.xterm')).toHaveCSS('scale', 'none');
  await small.close();
  await expect(rowsOf(page, 'one')).toHaveCount(rows);
});
