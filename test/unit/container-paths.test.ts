import { execFileSync } from 'node:child_process';
import { posix, win32 } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { gitSettings } from '../../main/engine/machines/git-settings';
import { loginMounts } from '../../main/engine/machines/login-mounts';
import { mountOf, mountOption } from '../../main/engine/machines/mounts';
import { containerPaths } from '../../main/engine/machines/path-map';
import { LocalMachine } from '../../main/machines/local';

const seeded = { seed: 9, numRuns: 500 };
const windows = containerPaths('win32');
const drive = fc.constantFrom(...'CDZ');
const name = fc
  .string({ unit: fc.constantFrom(..."aZ0 ,=.'$&#é漢"), minLength: 1 })
  .filter((it) => !/^\.\.?$/.test(it));
const names = fc.array(name, { maxLength: 5 });

test('however a Windows path is written, it has one name in a container, which leads back to it', () => {
  const style = fc.record({
    lower: fc.boolean(),
    prefix: fc.constantFrom('', '\\\\?\\'),
    separator: fc.constantFrom('\\', '/', '\\\\'),
    trailing: fc.boolean(),
  });
  const property = fc.property(drive, names, style, (letter, steps, { lower, prefix, separator, trailing }) => {
    const rest = steps.join(separator) + (trailing ? separator : '');
    const inside = windows.inside(`${prefix}${lower ? letter.toLowerCase() : letter}:${separator}${rest}`);
    expect(inside).toBe(['/mnt', letter.toLowerCase(), ...steps].join('/'));
    expect(windows.outside(inside)).toBe(`${letter}:\\${steps.join('\\')}`);
    expect(windows.outside(`${inside}/`)).toBe(windows.outside(inside));
  });
  fc.assert(property, seeded);
});

test('a relative link between two folders of a drive holds on both sides', () => {
  const property = fc.property(names, names, (...both) => {
    const [from, to] = both.map((steps) => win32.join('C:\\', ...steps));
    const link = posix.relative(windows.inside(from), windows.inside(to));
    expect(win32.resolve(from, link)).toBe(to);
  });
  fc.assert(property, seeded);
});

test('what has no other name is left as it is', () => {
  for (const text of ['', 'C:', 'C:app', 'sk-key', 'https://a/b', '/tmp/a', '\\\\server\\share\\C:\\a'])
    expect(windows.inside(text)).toBe(text);
  for (const path of ['/tmp/a', '/mnt/bellows-git/HEAD', '/mnt/c/../../etc', 'C:\\data\\records\\a.jsonl'])
    expect(windows.outside(path)).toBe(path);
  for (const platform of ['linux', 'darwin'] as const) {
    const { inside, outside } = containerPaths(platform);
    expect([inside('/a/C:\\b'), outside('/mnt/c/a')]).toEqual(['/a/C:\\b', '/mnt/c/a']);
  }
});

test('a folder on a drive is mounted, and a share or a pipe is refused', () => {
  expect(mountOption(mountOf(windows, 'C:\\Users\\Ada L\\a,b', 'read'))[1]).toBe(
    'type=bind,"source=C:\\Users\\Ada L\\a,b","target=/mnt/c/Users/Ada L/a,b",readonly',
  );
  for (const path of ['\\\\nas\\code', '\\\\?\\UNC\\nas\\code', '\\\\wsl$\\Ubuntu\\app', '\\\\.\\pipe\\docker_engine'])
    expect(() => mountOf(windows, path, 'write')).toThrow(`${path} is on a network share or in WSL`);
});

test.skipIf(process.platform === 'win32').each([
  ['claude', {}, ['/nobody/.claude']],
  ['codex', { CODEX_HOME: '/work-login' }, ['/work-login']],
  ['gemini', {}, ['/nobody/.gemini']],
  ['gemini', { GEMINI_CLI_HOME: '/work-login' }, ['/work-login/.gemini']],
  ['opencode', {}, [null, '/nobody/.local/share/opencode']],
])("a container gets no other program's files with an account of %s", async (kind, env, folders) => {
  const place = { machine: new LocalMachine({}), cwd: '/', env: { HOME: '/nobody', ...env } };
  expect((await loginMounts(kind, place, containerPaths('linux'))).map(({ from }) => from)).toEqual(folders);
});

test("git in a container takes this computer's line ends, and from Windows trusts no mode or owner", () => {
  const read = (input: string) => execFileSync('git', ['config', '--list', '--file', '-'], { input, encoding: 'utf8' });
  const found = ['core.autocrlf', 'core.eol\ncrlf', 'core.symlinks\n', 'core.eol\nlf\n[core]\npager = x'];
  const shared = 'core.autocrlf=true\ncore.eol=crlf\ncore.symlinks=\n';
  expect(read(gitSettings('linux', found))).toBe(shared);
  expect(read(gitSettings('win32', found))).toBe(
    `${shared}safe.directory=*\ncore.filemode=false\ncore.checkstat=minimal\n`,
  );
});
