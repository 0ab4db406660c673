import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { launchers } from '../../main/desktop/command-launcher';
import { agentEnvironment } from '../../main/engine/launch/environment';
import { commandCandidates } from '../../main/machines/find-command';
import { withoutHost } from '../../main/machines/host-variables';
import { spawnable } from '../../main/machines/spawnable';
import { parseWindowsTable } from '../../main/machines/windows-processes';
import { heldListener } from '../../main/terminal/held-listener';
import { lasting } from '../../main/transport/app-image';

test('a command is never looked for in the working folder', () => {
  expect(commandCandidates('linux', 'claude', { PATH: '.:/a::bin:/b' })).toEqual(['/a/claude', '/b/claude']);
  expect(commandCandidates('win32', 'claude', { Path: '.;"C:\\my tools"', PathExt: '.EXE;.CMD' })).toEqual([
    'C:\\my tools\\claude.exe',
    'C:\\my tools\\claude.cmd',
  ]);
});

test("an argument to a Windows shim cannot end cmd.exe's line", () => {
  const command = { file: 'C:\\my tools\\codex.cmd', args: ['a" & calc', 'C:\\d\\'], env: {} };
  expect(spawnable('win32', command)).toMatchObject({
    file: 'cmd.exe',
    args: ['/d', '/s', '/c', '"C:\\my^ tools\\codex.cmd ^^^"a\\^^^"^^^ ^^^&^^^ calc^^^" ^^^"C:\\d\\\\^^^""'],
  });
  expect(() => spawnable('win32', { ...command, args: ['a\nb'] })).toThrow('line break');
});

test("what Electron, npm and an AppImage set is dropped, and the user's own is kept", () => {
  const host = {
    ELECTRON_RUN_AS_NODE: '1',
    npm_lifecycle_event: 'start',
    NPM_TOKEN: 'mine',
    APPDIR: '/mount',
    TMUX: 'ours',
    PATH: '/app/node_modules/.bin:/mount/usr/bin:/usr/bin',
    LD_LIBRARY_PATH: '/mount/usr/lib',
  };
  expect(withoutHost('linux', host)).toEqual({ NPM_TOKEN: 'mine', PATH: '/usr/bin' });
});

test("a parent agent's variables are dropped, and the agent's own win whatever their case on Windows", () => {
  const login = { Path: 'old', CLAUDECODE: '1', CODEX_THREAD_ID: 't', CLAUDE_CONFIG_DIR: 'mine' };
  expect(agentEnvironment('win32', login, { PATH: 'new' })).toEqual({
    PATH: 'new',
    CLAUDE_CONFIG_DIR: 'mine',
    TERM: 'xterm-256color',
    COLORTERM: 'truecolor',
    TERM_PROGRAM: 'Bellows',
  });
});

/** A Windows disk with Node on it, and a shim that npm really wrote. */
function throughShim(name: string, ...others: string[]) {
  const file = 'C:\\my npm\\cli.cmd';
  const files = {
    exists: (path: string) => [file, 'C:\\node js\\node.exe', ...others].includes(path),
    read: () => readFileSync(join(__dirname, '../fixtures/npm-shims', `${name}.cmd`), 'utf8'),
  };
  const args = name === 'shell' || name === 'variables' ? [] : ['a\n"b" %c%'];
  const started = spawnable('win32', { file, args, env: { Path: 'C:\\empty;C:\\node js' } }, files);
  return [started.file, ...started.args];
}

test("the program behind npm's shim is started directly, and so takes any argument", () => {
  const [bin, text] = ['C:\\my npm\\node_modules\\cli\\bin', 'a\n"b" %c%'];
  expect(throughShim('native')).toEqual([`${bin}\\native.exe`, text]);
  expect(throughShim('script')).toEqual(['C:\\node js\\node.exe', `${bin}\\script.js`, text]);
  expect(throughShim('script', 'C:\\my npm\\node.exe')[0]).toBe('C:\\my npm\\node.exe');
  expect(throughShim('switches').slice(1)).toEqual(['--no-warnings=DEP0040', `${bin}\\switches.js`, text]);
  for (const other of ['shell', 'variables']) expect(throughShim(other)[0]).toBe('cmd.exe');
});

test('a line too long for cmd.exe is refused by name', () => {
  expect(() => spawnable('win32', { file: 'C:\\a.bat', args: ['x'.repeat(8200)], env: {} })).toThrow('too long');
});

test('on Windows, a process that reuses a pid does not adopt the orphans of its last holder', () => {
  const rows = ['0 0 1', '40 8 133800000000000002', '44 40 133800000000000001', '48 40 133800000000000003', ''];
  expect(parseWindowsTable(rows.join('\r\n')).map(({ pid, parent, leader }) => [pid, parent, leader])).toEqual([
    [40, 0, 40],
    [44, 0, 44],
    [48, 40, 48],
  ]);
});

test("a terminal's first output and its exit wait, in order, until its opener can answer", () => {
  const seen = [];
  const held = heldListener({ data: (data) => seen.push(data), exit: (code) => seen.push(code) });
  held.data('\x1b[c');
  held.exit(3);
  expect(seen).toEqual([]);
  held.release();
  held.data('late');
  expect(seen).toEqual(['\x1b[c', 3, 'late']);
});

test("the Windows launcher spells no user's name, and has a twin for Git Bash", () => {
  const local = 'C:\\Users\\Zoë 100%\\AppData\\Local';
  const command = { file: `${local}\\Programs\\Bellows.exe`, args: ['D:\\50% off\\bellows.js'], env: {} };
  const [batch, script] = launchers('win32', { LocalAppData: local }, command);
  expect([batch.path, script.path]).toEqual(
    ['.cmd', ''].map((end) => `${local}\\Microsoft\\WindowsApps\\bellows${end}`),
  );
  expect(batch.text).toContain('\r\n"%LOCALAPPDATA%\\Programs\\Bellows.exe" "D:\\50%% off\\bellows.js" %*\r\n');
});

test("a terminal that is an AppImage is not taken for Bellows' own", () => {
  const command = { file: '/opt/Bellows/bellows-desktop', args: ['/opt/Bellows/server.js'], env: {} };
  expect(lasting(command, { APPIMAGE: '/terminal.AppImage', APPDIR: '/tmp/.mount_term' })).toBe(command);
});
