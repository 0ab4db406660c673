import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { DESKTOP_READY } from '../../main/transport/installation';
import { test } from '../support/desktop-app';
import { commandLine, runBellows, serveApp } from '../support/served-app';

test('the page has no Node, no way out and no permission that it does not need', async ({ launch, home }) => {
  const { page, inMain } = await launch();
  expect(page.url()).toBe('bellows://app/');
  expect(existsSync(join(home.env.BELLOWS_HOME, 'electron', 'SingletonSocket'))).toBe(process.platform !== 'win32');
  expect(await inMain(({ window }) => window.webContents.getLastWebPreferences())).toMatchObject({
    sandbox: true,
    contextIsolation: true,
    nodeIntegration: false,
    webviewTag: false,
  });

  const found = await page.evaluate(async () => {
    const status = (name) => navigator.permissions.query({ name }).then(({ state }) => state);
    const refused = new Promise((resolve) => addEventListener('securitypolicyviolation', resolve, { once: true }));
    document.head.append(Object.assign(document.createElement('script'), { textContent: 'window.ran = true' }));
    await refused;
    return {
      globals: ['require', 'process', 'ipcRenderer', 'ran'].filter((name) => name in window),
      permissions: await Promise.all(['clipboard-read', 'geolocation', 'camera'].map(status)),
    };
  });
  expect(found).toEqual({ globals: [], permissions: ['denied', 'denied', 'denied'] });

  const statusOf = (url: string) => inMain(async ({ net }, url) => (await net.fetch(url)).status, url);
  expect(await statusOf('bellows://app/index.html')).toBe(200);
  expect(await statusOf('bellows://app/..%2fdesktop/main.js')).toBe(404);
  expect(await statusOf('bellows://other/index.html')).toBe(404);

  await inMain(({ shell, window }) => {
    globalThis.seen = [];
    shell.openExternal = async (url) => seen.push(url);
    window.webContents.on('will-navigate', (event) => seen.push(event.defaultPrevented ? 'stayed' : 'left'));
  });
  await page.evaluate(() => {
    for (const url of ['bellows://app/', 'mailto:a@example.invalid', 'https://example.invalid/']) window.open(url);
    location.href = 'bellows://app/elsewhere';
  });
  await expect.poll(() => inMain(() => seen)).toEqual(['https://example.invalid/', 'stayed']);
  expect(await inMain(({ BrowserWindow }) => BrowserWindow.getAllWindows().length)).toBe(1);
});

test('the window follows the menu and the theme, outlives a close and a crash, and comes back where it was', async ({
  launch,
  home,
  desktop,
}) => {
  const { app, page, inMain } = await launch();
  const { bellows, agents } = commandLine(home.env);
  await bellows('new', 'shell', '--name', 'server', '--cwd', home.project);
  await bellows('keys', 'server', 'echo "[$GDK_BACKEND$NO_AT_BRIDGE$DBUS_SESSION_BUS_ADDRESS$CHROME_DESKTOP]"\r');
  await expect.poll(() => bellows('screen', 'server')).toMatch(/^(\$ )?\[\]$/m);
  await expect(page.getByText('server').first()).toBeVisible();
  await inMain(({ Menu }) => Menu.getApplicationMenu().getMenuItemById('settings.open').click());
  await expect(page.getByRole('dialog')).toContainText('Settings');
  await bellows('set', 'theme', 'dark');
  await expect.poll(() => inMain(({ nativeTheme }) => nativeTheme.themeSource)).toBe('dark');

  const visible = () => expect.poll(() => inMain(({ window }) => window.isVisible()));
  for (const startAgain of [
    () => runBellows({ ...home.env, ...desktop.env }, []).then(({ code }) => code),
    () => once(desktop.spawn(home.env), 'exit').then(([code]) => code),
  ]) {
    await inMain(({ window }) => window.close());
    await visible().toBe(false);
    expect(await startAgain()).toBe(0);
    await visible().toBe(true);
  }
  await expect(bellows('serve')).rejects.toThrow('The desktop app is running');
  await page.getByRole('button', { name: 'Browsers' }).click();
  await page.getByLabel('Pair a browser').fill('Phone');
  await page.getByRole('button', { name: 'Start serving and make a link' }).click();
  await expect(page.getByRole('img', { name: 'The link as a QR code' })).toBeVisible();
  const address = await bellows('serve');
  expect((await fetch(address)).status).toBe(200);
  await bellows('set', 'browser.serve', 'off');
  await expect(fetch(address)).rejects.toThrow();

  const [{ pid }] = await agents();
  await inMain(({ window }) => {
    const loaded = new Promise((resolve) => window.webContents.once('did-finish-load', () => resolve(null)));
    process.kill(window.webContents.getOSProcessId(), 'SIGKILL');
    return loaded;
  });
  const text = () => inMain(({ window }) => window.webContents.executeJavaScript('document.body.innerText'));
  await expect.poll(text).toContain('server');
  expect(await agents()).toMatchObject([{ pid }]);

  await inMain(({ window }) => window.setSize(1000, 700));
  await inMain(({ Menu }) => Menu.getApplicationMenu().getMenuItemById('window.larger').click());
  const size = await inMain(({ window }) => window.getSize());
  await Promise.all([once(app.process(), 'exit'), inMain(({ app }) => void setImmediate(() => app.quit()))]);
  const again = await launch();
  await expect(again.page.getByText('server').first()).toBeVisible();
  expect(await agents()).toMatchObject([{ pid }]);
  expect(await again.inMain(({ window }) => window.getSize())).toEqual(size);
  expect(await again.inMain(({ window }) => window.webContents.getZoomLevel())).toBe(1);
});

test('the desktop app opens a window onto a running serve, and closes with it', async ({ launch, home }) => {
  const served = await serveApp(home.env);
  try {
    await served.bellows('new', 'shell', '--name', 'served-first', '--cwd', home.project);
    const { app, page, inMain } = await launch();
    await expect(page.getByText('served-first').first()).toBeVisible();
    await inMain(({ Menu }) => Menu.getApplicationMenu().getMenuItemById('settings.open').click());
    await expect(page.getByRole('dialog')).toContainText('Settings');
    const [[code]] = await Promise.all([once(app.process(), 'exit'), served.stop()]);
    expect(code).toBe(0);
  } finally {
    await served.stop();
  }
});

test('`bellows` ends with the app, though an agent goes on under tmux', async ({ desktop, home }) => {
  const opened = await serveApp({ ...home.env, ...desktop.env }, []);
  try {
    expect(opened.url).toBe(DESKTOP_READY);
    await opened.bellows('new', 'shell', '--backend', 'tmux', '--cwd', home.project);
    const [{ pid }] = await opened.agents();
    opened.process.kill();
    // It waits for Chromium's helpers, and they for every descriptor that tmux might have inherited.
    await expect.poll(() => opened.process.exitCode).toBe(0);
    expect(process.kill(Number(pid), 0)).toBe(true);
  } finally {
    opened.process.kill();
  }
});
