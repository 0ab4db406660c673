import { expect, type WebSocketRoute } from '@playwright/test';
import { keyboardOf } from './main-job';
import { fromPalette, MODIFIER, screenOf, test, typeLine } from './window-fixture';

test('the view sends keys and pastes, and never answers a query', async ({ page, context, shells }) => {
  const typed: string[] = [];
  page.on('websocket', (socket) =>
    socket.on('framesent', ({ payload }) => {
      const { method, params } = JSON.parse(String(payload));
      if (method === 'terminal.input') typed.push(params.data);
    }),
  );
  await shells('one');
  await page.reload();
  await expect(keyboardOf(page, 'one')).toBeFocused();

  const queries = String.raw`\e[c\e[>c\e[5n\e[6n\e[?6n\e[?2004$p\e[4$p\e[>q\e[18t\eP$qm\e\\\e]4;1;?\a\e]10;?\a\e]11;?\a\e]12;?\a\e]52;c;?\a`;
  const line = `stty -echo; printf '${queries}'; echo asked $((6*7)); cat >/dev/null`;
  await typeLine(page, line);
  await expect(screenOf(page, 'one')).toContainText('asked 42');
  await page.keyboard.press('Shift+Enter');
  await page.keyboard.press('Control+K');
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  const asked = await screenOf(page, 'one').getByText('asked 42').boundingBox();
  await page.mouse.dblclick((asked?.x ?? 0) + 10, (asked?.y ?? 0) + 5);
  await page.keyboard.press(`${MODIFIER}+C`);
  await page.keyboard.press(`${MODIFIER}+V`);
  await expect.poll(() => typed).toEqual([line, '\r', '\x1b\r', '\v', 'asked']);
});

test('a link in a terminal opens in a tab that cannot reach the window', async ({ page, context, app, shells }) => {
  await shells('one');
  const address = `${new URL(app.url).origin}/elsewhere`;
  await context.route(address, (route) => route.fulfill({ body: 'Elsewhere' }));
  await app.bellows('keys', 'one', `clear; echo ${address}\r`);
  const line = screenOf(page, 'one').locator('> div').first();
  await expect(line).toHaveText(address);
  const { x, y } = await line.boundingBox();
  await page.mouse.move(x + 30, y + 5);
  await expect(page.locator('.xterm-cursor-pointer')).toBeVisible();
  const [tab] = await Promise.all([context.waitForEvent('page'), page.mouse.click(x + 30, y + 5)]);
  await expect(tab).toHaveURL(address);
  expect(await tab.evaluate(() => opener)).toBeNull();
});

test('a scrolled view keeps its place through more output and a change of tab (P5)', async ({ page, app, shells }) => {
  await shells('one', 'two');
  await fromPalette(page, 'grid 1x1');
  await expect(keyboardOf(page, 'one')).toBeFocused();
  await typeLine(page, 'seq -f line-%g 6000');
  await expect(screenOf(page, 'one')).toContainText('line-6000');
  await page.keyboard.press('Shift+PageUp');
  await expect(screenOf(page, 'one')).not.toContainText('line-6000');
  const top = screenOf(page, 'one').locator('> div').first();
  const place = await top.innerText();
  // The slider moves up once further lines are in below.
  const sliderEnd = async () => {
    const slider = await page.locator('.scrollbar.vertical .slider').boundingBox();
    const track = await page.locator('.scrollbar.vertical').boundingBox();
    return slider && track && (slider.y + slider.height - track.y) / track.height;
  };
  await app.bellows('keys', 'one', 'seq -f live-%g 300\r');
  await expect.poll(sliderEnd).toBeLessThan(0.96);
  await expect(top).toHaveText(place);

  await page.keyboard.press(`${MODIFIER}+BracketRight`);
  await expect(keyboardOf(page, 'two')).toBeFocused();
  await app.bellows('keys', 'one', 'seq -f more-%g 300\r');
  await expect.poll(() => app.bellows('screen', 'one')).toContain('more-300');
  await page.keyboard.press(`${MODIFIER}+BracketLeft`);
  await expect(keyboardOf(page, 'one')).toBeFocused();
  await expect.poll(sliderEnd).toBeLessThan(0.9);
  await expect(top).toHaveText(place);

  await page.keyboard.press(`${MODIFIER}+F`);
  await page.getByRole('textbox', { name: 'Find in the terminal' }).fill('line-2345');
  await expect(screenOf(page, 'one')).toContainText('line-2345');
});

test('a dropped link comes back by itself, with the output that was missed', async ({ page, app, shells }) => {
  const sockets: WebSocketRoute[] = [];
  await page.routeWebSocket('**/socket', (socket) => {
    socket.connectToServer();
    sockets.push(socket);
  });
  await shells('one');
  await page.reload();
  await expect(keyboardOf(page, 'one')).toBeFocused();
  await sockets[0]?.close();
  await app.bellows('keys', 'one', 'echo back $((6*7))\r');
  await expect(screenOf(page, 'one')).toContainText('back 42');
  expect(sockets).toHaveLength(2);
});
