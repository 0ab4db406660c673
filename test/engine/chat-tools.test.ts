import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { toolRunner } from '../../main/agents/openai/tools';
import { LocalMachine } from '../../main/machines/local';
import { makeThrowawayHome } from '../support/throwaway-home';

function projectWith(files: Record<string, string | Buffer>) {
  const { home, project, env, remove } = makeThrowawayHome();
  onTestFinished(remove);
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(project, name)), { recursive: true });
    writeFileSync(join(project, name), content);
  }
  const place = { machine: new LocalMachine(env), root: project, folder: join(home, 'tmp') };
  const runner = (change = {}) => {
    const run = toolRunner({ ...place, ...change }, new AbortController().signal);
    return async (name: string, args: object) => (await run({ name, arguments: JSON.stringify(args) })).text;
  };
  const git = (...args: string[]) => execFileSync('git', args, { cwd: project, env, stdio: 'pipe' });
  return { home, project, git, runner, use: (name: string, args = {}) => runner()(name, args) };
}

test('no tool reaches outside the project, into .git, or anything that git ignores', async () => {
  const { home, project, git, use } = projectWith({
    '.gitignore': 'build/\n*.pem\n',
    '.env': 'SECRET',
    'key.pem': 'SECRET',
    'build/out.js': 'SECRET',
    'src/a b é.ts': 'open',
    'swapped/file.txt': 'tracked',
    pipe: 'tracked',
    'nested/.gitignore': 'local',
    'nested/local': 'SECRET',
    'nested/lib.ts': 'open',
    '../project-two/file.txt': 'SECRET',
  });
  git('init', '-q');
  git('init', '-q', 'nested');
  git('add', '--force', 'swapped', 'pipe', 'key.pem');
  git('config', 'user.name', 'SECRET');
  git('config', 'core.fsmonitor', `touch ${join(home, 'ran')}`);
  for (const name of ['swapped', 'pipe']) rmSync(join(project, name), { recursive: true });
  execFileSync('mkfifo', [join(project, 'pipe')]);
  const links = {
    swapped: '../project-two',
    out: '../project-two/file.txt',
    key: 'key.pem',
    git: '.git',
    loop: 'loop',
  };
  for (const [name, target] of Object.entries({ ...links, inside: 'src/a b é.ts' }))
    symlinkSync(target, join(project, name));

  const hidden = [
    '.env',
    'key.pem',
    'build',
    'build/out.js',
    '.git',
    '.git/config',
    'git/config',
    'nested/local',
    '..',
  ];
  const outside = ['../project-two/file.txt', join(home, 'project-two'), 'swapped/file.txt', 'missing', 'a\0b'];
  for (const path of [...hidden, ...outside, ...Object.keys(links), 'nested/.git/config']) {
    for (const tool of ['read', 'list', 'search'])
      expect(await use(tool, { path, query: 'SECRET' })).toContain("is not among the project's files");
  }
  expect(await use('search', { query: 'secret' })).toBe('No line matches.');
  expect(await use('list')).toBe('.gitignore\ninside\nnested/.gitignore\nnested/lib.ts\npipe\nsrc/a b é.ts');
  expect(await use('read', { path: 'inside' })).toBe('1\topen');
  expect(await use('search', { query: 'OPEN', path: join(project, 'src') })).toBe('src/a b é.ts:1: open');
  expect(existsSync(join(home, 'ran'))).toBe(false);
});

test('a folder that is no repository keeps its ignore file and its dotfiles, and without git nothing is read', async () => {
  const { use, runner } = projectWith({ '.gitignore': '*.log\r\n', 'a.log': 'x', '.ssh/id': 'x', 'notes.md': 'x' });
  expect(await use('list')).toBe('notes.md');
  const gitless = Object.assign(new LocalMachine({}), { environment: async () => ({ PATH: '' }) });
  expect(await runner({ machine: gitless })('read', { path: 'notes.md' })).toContain('git is not installed');
});

test('a home keeps its dotfiles even where it is a repository of them', async () => {
  const { home, git, runner } = projectWith({
    '../.ssh/id': 'x',
    '../.netrc': 'x',
    '../.vim/rc': 'x',
    'notes.md': 'x',
  });
  git('init', '-q', home);
  git('add', '../.netrc', '../.vim');
  expect(await runner({ root: home })('list', {})).toBe('project/notes.md');

  symlinkSync(home, join(home, '.linked'));
  const env = { PATH: '/usr/bin:/bin', HOME: join(home, '.linked') };
  const linked = Object.assign(new LocalMachine({}), { environment: async () => env });
  expect(await runner({ root: home, machine: linked })('list', {})).toBe('project/notes.md');
});

test('results have limits, and say how to go on', async () => {
  const { use, runner } = projectWith({
    'long.txt': `${'a line of some length\n'.repeat(10_000)}`,
    'huge.txt': 'x'.repeat(6 * 1024 * 1024),
    'image.png': Buffer.from([137, 80, 0, 0]),
    'windows.txt': '\ufeffone\r\ntwo\r\n',
    'wide.txt': Buffer.from('\ufeffone\r\ntwo', 'utf16le'),
    ...Object.fromEntries(Array.from({ length: 600 }, (_, at) => [`many/${at}`, ''])),
  });
  const first = await use('read', { path: 'long.txt' });
  expect(first.length).toBeLessThan(50_100);
  const next = Number(/Read on from line (\d+)/.exec(first)[1]);
  expect(first).toContain(`\n${next - 1}\ta line`);
  expect(await use('read', { path: 'long.txt', from_line: 10_000 })).toBe('10000\ta line of some length');
  expect(await use('read', { path: 'huge.txt' })).toContain('larger than 5 MB');
  expect(await use('read', { path: 'image.png' })).toContain('not a text file');
  for (const path of ['windows.txt', 'wide.txt']) expect(await use('read', { path })).toBe('1\tone\n2\ttwo');
  expect((await use('search', { query: 'line' })).split('\n').slice(200)).toEqual([
    '[There may be more. Narrow the search.]',
  ]);
  expect(await use('list')).toMatch(/^many\/ \(600 files\)\nhuge.txt/);
  expect(await use('list', { path: 'many' })).toMatch(/\[100 more are not shown.]$/);
  expect(await use('read', { path: 3 })).toContain('Bad arguments');

  const together = runner();
  for (let call = 0; call < 5; call++) await together('read', { path: 'long.txt' });
  expect(await together('read', { path: 'long.txt' })).toContain('Too much was asked for at once');
});
