import { expect, type Page } from '@playwright/test';
import { terminalColours } from '../../app/terminal-colours';
import { clientOn, reachEngine } from '../../main/transport/local-client';
import { chromiumOnPath } from '../setup/chromium';
import { fromPalette, test } from './window-fixture';

test.use({ launchOptions: { executablePath: chromiumOnPath() } });

const PANES = 20;

/** How many terminals show, in a real screenshot, both this background and text in this colour. */
async function painted(page: Page, background: string, text: string) {
  const png = (await page.screenshot()).toString('base64');
  return page.evaluate(
    async ([png, ...wanted]) => {
      const image = await createImageBitmap(new Blob([Uint8Array.from(atob(png), (char) => char.charCodeAt(0))]));
      const canvas = new OffscreenCanvas(image.width, image.height).getContext('2d', { willReadFrequently: true });
      canvas.drawImage(image, 0, 0);
      return [...document.querySelectorAll('.xterm-screen')].filter((screen) => {
        const { x, y, width, height } = screen.getBoundingClientRect();
        const pixels = new DataView(canvas.getImageData(x, y, width, height).data.buffer);
        const colours = new Set<number>();
        for (let at = 0; at < pixels.byteLength; at += 4) colours.add(pixels.getUint32(at) >>> 8);
        return wanted.every((colour) => colours.has(Number.parseInt(colour.slice(1), 16)));
      }).length;
    },
    [png, background, text],
  );
}

test('20 visible panes all paint, after a change of theme and after every GL context is lost (P4)', async ({
  page,
  app,
  home,
}) => {
  const socket = await reachEngine(home.env.BELLOWS_HOME);
  const client = clientOn(socket);
  const args = [
    'sh',
    '-c',
    String.raw`printf '\033[38;2;200;0;200m████\n'; read go; printf '\033[38;2;0;110;0m████'; cat`,
  ];
  const agents = await Promise.all(
    Array.from({ length: PANES }, () => client.call('agents.create', { kind: 'shell', cwd: home.project, args })),
  );
  await expect(page.getByRole('region', { name: /^Project/ }).getByRole('button', { name: /shell/ })).toHaveCount(
    PANES,
  );
  await fromPalette(page, 'grid 5x4');
  for (const theme of ['dark', 'light'] as const) {
    await app.bellows('set', 'theme', theme);
    await expect.poll(() => painted(page, terminalColours[theme].background, '#c800c8')).toBe(PANES);
  }

  const lost = await page.evaluate(() =>
    [...document.querySelectorAll<HTMLCanvasElement>('.xterm canvas')]
      .flatMap((canvas) => canvas.getContext('webgl2')?.getExtension('WEBGL_lose_context') ?? [])
      .map((context) => context.loseContext()),
  );
  expect(lost.length).toBeGreaterThan(0);
  await Promise.all(agents.map(({ id }) => client.call('terminal.input', { agent: id, data: '\r' })));
  await expect.poll(() => painted(page, terminalColours.light.background, '#006e00')).toBe(PANES);
  socket.destroy();
});
