import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { startClaude } from '../support/claude';
import { type DesktopApp, test as withApp } from '../support/desktop-app';
import type { ScriptedCli } from '../support/scripted-cli';
import { commandLine } from '../support/served-app';
import { doMainJob, keyboardOf, paneOf, startAgent } from './main-job';

const test = withApp.extend<{ claude: ScriptedCli }>({
  async claude({ home }, use) {
    const claude = await startClaude(home.home, [home.project]);
    await use(claude);
    await claude.close();
  },
});

test('in Electron: make an agent, type in its terminal, watch the meter, see the compaction', async ({
  claude,
  launch,
  home,
}) => {
  const { page } = await launch();
  await doMainJob(page, claude, home.project);
});

test('a closed window notifies through the system, and quitting asks while an agent works', async ({
  claude,
  launch,
  home,
}) => {
  const { app, page, inMain } = await launch();
  const { bellows, agents } = commandLine(home.env);
  await startAgent(page, claude, home.project, 'worker');
  await bellows('new', 'shell', '--name', 'other', '--cwd', home.project);
  await keyboardOf(page, 'other').focus();

  // A test machine has no notification service and nobody to press a native button, so these are recorded.
  await inMain(({ app, Notification, dialog, window }) => {
    Object.assign(globalThis, { notifications: [], questions: [], badges: [] });
    app.setBadgeCount = (count) => badges.push(count);
    Notification.isSupported = () => true;
    Notification.prototype.show = function () {
      notifications.push(this);
    };
    dialog.showMessageBox = (_window, options) => new Promise((answer) => questions.push({ ...options, answer }));
    window.close();
  });
  // Playwright makes every page believe that it has the focus.
  await page.evaluate(() => {
    document.hasFocus = () => false;
    dispatchEvent(new Event('blur'));
  });

  claude.script.main.push({ text: 'All green.' }, { hold: new Promise(() => undefined) });
  await bellows('send', 'worker', 'Run the tests');
  await expect
    .poll(() => inMain(() => notifications.map(({ title, body, silent }) => [title, body, silent])))
    .toEqual([['worker finished', 'All green.', true]]);
  expect(await inMain(() => badges)).toEqual([1]);
  await inMain(() => notifications[0].emit('failed'));
  await expect(page.getByText('worker finished')).toBeVisible();
  await inMain(() => notifications[0].emit('click'));
  expect(await inMain(({ window }) => window.isVisible())).toBe(true);
  await expect(keyboardOf(page, 'worker')).toBeFocused();
  await expect.poll(() => inMain(() => badges.at(-1))).toBe(0);

  await bellows('send', 'worker', 'Now the slow ones');
  await expect(paneOf(page, 'worker').getByRole('img', { name: 'Working' })).toBeVisible();
  const quitAnswering = (button: string) =>
    inMain(({ app }, button) => {
      app.quit();
      const { detail, buttons, answer } = questions.pop();
      setImmediate(answer, { response: buttons.indexOf(button) });
      return detail;
    }, button);
  expect(await quitAnswering('Stay in the tray')).toContain('worker will go on working.');
  await expect.poll(() => inMain(({ window }) => window.isVisible())).toBe(false);
  expect(await agents()).toMatchObject([{ state: 'working' }, { name: 'other' }]);
  const [{ pid }] = await agents();
  const [[code]] = await Promise.all([once(app.process(), 'exit'), quitAnswering('Stop agents and quit')]);
  expect(code).toBe(0);
  expect(() => process.kill(Number(pid), 0)).toThrow('ESRCH');
});

test('a signal or a shutdown asks nothing: the app saves and exits, and an agent under tmux works on', async ({
  claude,
  launch,
  home,
}) => {
  const { bellows, agents } = commandLine(home.env);
  const exitCode = async ({ app }: DesktopApp, end: () => unknown) =>
    (await Promise.all([once(app.process(), 'exit', { signal: AbortSignal.timeout(30_000) }), end()]))[0][0];

  const first = await launch();
  await startAgent(first.page, claude, home.project, 'worker');
  claude.script.main.push({ hold: new Promise(() => undefined) });
  await bellows('send', 'worker', 'Keep this private');
  await expect(paneOf(first.page, 'worker').getByRole('img', { name: 'Working' })).toBeVisible();
  const [{ pid }] = await agents();
  await first.page.evaluate(() => reportError(new TypeError('Keep this private')));
  await first.inMain(() => void setImmediate(() => JSON.parse('Keep this private')));
  const log = () => readFileSync(join(home.env.BELLOWS_HOME, 'bellows.log'), 'utf8');
  await expect.poll(log).toMatch(/window: TypeError/);
  expect(await exitCode(first, () => first.app.process().kill('SIGTERM'))).toBe(0);

  const second = await launch();
  await expect(paneOf(second.page, 'worker').getByRole('img', { name: 'Working' })).toBeVisible();
  expect(await agents()).toMatchObject([{ pid }]);
  const shutDown = async () => {
    const delayed = await second.inMain(({ app, powerMonitor }) => {
      // The question is open, and nobody answers it.
      app.quit();
      return new Promise((resolve) => powerMonitor.emit('shutdown', { preventDefault: () => resolve(true) }));
    });
    expect(delayed).toBe(true);
  };
  expect(await exitCode(second, shutDown)).toBe(0);
  expect(process.kill(Number(pid), 0)).toBe(true);

  expect(log()).toMatch(/desktop.* started.*uncaught: SyntaxError.*exited with 0.* started.*exited with 0\n$/s);
  expect(log()).not.toContain('Keep this');
});
