import { expect, test } from 'vitest';
import { agentEnvironment } from '../../main/engine/environment';
import { commandCandidates } from '../../main/machines/find-command';
import { withoutHost } from '../../main/machines/host-variables';
import { spawnable } from '../../main/machines/spawnable';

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
