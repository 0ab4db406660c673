import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { listPackage } from '@electron/asar';
import { FuseV1Options, FuseVersion, flipFuses, getCurrentFuseWire } from '@electron/fuses';
import { chromium, _electron as electron, expect } from '@playwright/test';
import { generateAppRunScript } from 'app-builder-lib/out/targets/appimage/appImageUtil';
import which from 'which';
import { launchers } from '../../main/desktop/command-launcher';
import { processTable } from '../../main/machines/process-table';
import { startClaude } from '../support/claude';
import { endProcess } from '../support/served-app';
import { answerSsh, NEEDS_POSIX, test, type User, useEveryPart } from './installed';
import { type PackagedApp, packageApp } from './packaged-app';

/** On macOS, an app whose fuses have changed is asked for the password to what it kept in the keychain before. */
const SWITCHES = ['--use-mock-keychain', ...(process.getuid?.() === 0 ? ['--no-sandbox'] : [])];
let output: string;
let app: PackagedApp;

test.beforeAll(async () => {
  output = realpathSync.native(mkdtempSync(join(tmpdir(), "bellows' app ")));
  app = await packageApp(output);
});
test.afterAll(() => rmSync(output, { recursive: true, force: true, maxRetries: 5 }));

const commandOf = ({ env }: User) => launchers(process.platform, env, { file: '', args: [], env })[0].path;

/** Chooses the menu item, and returns what the app then says. Only Node's inspector can reach a native menu. */
async function installCommand({ env }: User, program = app.program) {
  // After the app has ended, its other processes hold its program open for a moment more.
  const allowInspector = (on: boolean) =>
    expect(() =>
      flipFuses(app.program, {
        version: FuseVersion.V1,
        resetAdHocDarwinSignature: process.platform === 'darwin',
        [FuseV1Options.EnableNodeCliInspectArguments]: on,
      }),
    ).toPass();
  await allowInspector(true);
  const running = await electron.launch({ executablePath: program, args: SWITCHES, env });
  const modules = "process.mainModule.require('electron')";
  try {
    await (await running.firstWindow()).waitForURL('bellows://app/');
    const item = `${modules}.Menu.getApplicationMenu()?.getMenuItemById('command.install')`;
    await expect.poll(() => running.evaluate(`${item}?.label`)).toBe('Install the bellows command');
    return await running.evaluate(`new Promise((resolve) => {
      ${modules}.dialog.showMessageBox = async (_window, said) => (resolve(said), { response: 0 });
      ${item}.click();
    })`);
  } finally {
    await Promise.all([
      once(running.process(), 'exit'),
      running.evaluate(`void setImmediate(() => ${modules}.app.quit())`),
    ]);
    await allowInspector(false);
  }
}

test('it holds only what runs, and takes no code from its environment', async () => {
  const files = listPackage(app.archive, { isPack: false }).map((path) => path.replaceAll('\\', '/'));
  const own = /^\/(package\.json$|dist|resources|node_modules($|\/node-pty|\/node-addon-api))/;
  expect(files.filter((path) => !own.test(path))).toEqual([]);
  expect(files).toContain('/dist/renderer/licenses.md');

  const wire = await getCurrentFuseWire(app.program);
  const on = ['RunAsNode', 'EnableCookieEncryption', 'EnableEmbeddedAsarIntegrityValidation', 'OnlyLoadAppFromAsar'];
  const off = ['EnableNodeOptionsEnvironmentVariable', 'EnableNodeCliInspectArguments'];
  expect([...on, ...off].map((name) => String.fromCharCode(wire[FuseV1Options[name]])).join('')).toBe('111100');
});

test('its menu installs a command that opens the app, types in a terminal and ends a process tree', async ({
  user,
}) => {
  const command = commandOf(user);
  mkdirSync(dirname(command), { recursive: true });
  writeFileSync(command, 'another');
  expect(await installCommand(user)).toMatchObject({
    type: 'error',
    detail: expect.stringContaining('another program'),
  });
  expect(readFileSync(command, 'utf8')).toBe('another');
  rmSync(command);
  expect(await installCommand(user)).toMatchObject({ detail: expect.stringContaining('is not on your PATH') });

  await user.start(command, [], /^Bellows is open/);
  const script = `
    const child = require('child_process').spawn(process.execPath, ['-e', 'setInterval(() => {}, 1e3)'], { detached: true });
    process.stdin.on('data', (line) => console.log(child.pid, 'got', String(line).trim(), process.argv[2]));
    console.log('ready');`;
  const program = join(user.project, 'my program.js');
  writeFileSync(program, script);
  await user.run(
    command,
    'new',
    'shell',
    '--name',
    'one',
    '--backend',
    'pty',
    '--',
    process.execPath,
    program,
    'a & é',
  );
  const screen = () => user.run(command, 'screen', 'one');
  await expect.poll(screen).toContain('ready');
  await user.run(command, 'keys', 'one', 'hello\r');
  await expect.poll(screen).toContain('got hello a & é');
  const child = Number(/(\d+) got/.exec(await screen())[1]);
  const [{ pid }] = JSON.parse(await user.run(command, 'ls', '--json'));
  expect(pid).toBeGreaterThan(0);
  await user.run(command, 'stop', 'one');
  expect((await processTable()).filter((entry) => [pid, child].includes(entry.pid))).toEqual([]);
});

async function useWindow(user: User, program: string) {
  const line = await user.start(program, [...SWITCHES, '--remote-debugging-port=0'], /^DevTools listening/);
  const browser = await chromium.connectOverCDP(line.split(' ').at(-1), { noDefaults: true });
  const [context] = browser.contexts();
  await expect.poll(() => context.pages()[0]?.url()).toBe('bellows://app/');
  await useEveryPart(context.pages()[0], user, commandOf(user));
}

test('it does the main job, serves MCP and reads usage', async ({ user }) => {
  test.skip(process.platform === 'win32', NEEDS_POSIX);
  await installCommand(user);
  await useWindow(user, app.program);
});

test('SIGTERM ends it while an agent works, and that agent goes on', async ({ user }) => {
  test.skip(process.platform === 'win32' || !which.sync('tmux', { nothrow: true }), 'It needs tmux.');
  await installCommand(user);
  const bellows = (...args: string[]) => user.run(commandOf(user), ...args);
  const claude = await startClaude(user.home, [user.project]);
  const running = spawn(app.program, SWITCHES, { env: user.env });
  try {
    await once(running.stdout, 'data');
    claude.script.main.push({ hold: new Promise(() => undefined) });
    const variables = Object.entries(claude.env).flatMap((pair) => ['--env', pair.join('=')]);
    await bellows('new', 'claude', '--prompt', 'Work', ...variables, '--', ...claude.args);
    await bellows('wait', 'claude', '--state', 'working');
    const [{ pid }] = JSON.parse(await bellows('ls', '--json'));
    expect(await endProcess(running)).toBe(0);
    expect(process.kill(pid, 0)).toBe(true);
  } finally {
    await endProcess(running, 'SIGKILL');
    await claude.close();
  }
});

test("behind an AppImage's start script, the command and the MCP server name no path in the mount", async ({
  user,
}) => {
  test.skip(process.platform !== 'linux', 'AppImages are for Linux.');
  const folder = dirname(app.program);
  const names = { ExecutableName: 'bellows-desktop', ProductName: 'Bellows', ProductFilename: 'Bellows' };
  writeFileSync(join(folder, 'AppRun'), generateAppRunScript(names), { mode: 0o755 });
  // Where `unshare` fails, as on Ubuntu, that script adds a switch of its own.
  writeFileSync(join(folder, 'unshare'), '#!/bin/sh\nexit 1', { mode: 0o755 });
  const image = join(user.home, 'My Bellows.AppImage');
  const runtime = `#!/bin/sh\necho "$*" >>"$0.log"\nexport APPIMAGE="$0" APPDIR="${folder}"\nexec "$APPDIR/AppRun" "$@"`;
  writeFileSync(image, runtime, { mode: 0o755 });

  await installCommand(user, image);
  expect(readFileSync(commandOf(user), 'utf8')).not.toContain('linux-unpacked');
  await user.start(commandOf(user), [], /^Bellows is open/);
  expect(await user.run(commandOf(user), 'mcp', 'test', 'bellows')).toContain('list_agents');
  expect(readFileSync(`${image}.log`, 'utf8')).toContain('dist/mcp/server.js');
  await answerSsh(user, commandOf(user));
});
