import { existsSync, mkdirSync, rmSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folderAt, makeRepository } from '../../support/repository';
import { withRepository } from './with-repository';

test('F3: a new worktree gets the listed ignored files, and the set-up command runs after them', async () => {
  const { main, home, project, inWorktree, setForProject, problems } = await withRepository({
    '.gitignore': '.env*\n*.key\n',
    'web/index.js': '',
  });
  const key = Buffer.from([0, 255, 1]);
  main.write({ '.env': 'A=1\n', 'web/.env': 'B=2\n', 'certs/dev.key': key, 'other.key': 'x', 'notes.txt': 'x' }, 0o600);
  main.write({ '../outside': 'x', 'web/.gitignore': 'late.txt\n', 'web/late.txt': 'x' });
  symlinkSync(join(home, 'outside'), join(project, '.env.link'));

  const plain = await inWorktree('plain');
  expect(plain.read('.env')).toBe('A=1\n');
  expect(statSync(join(plain.root, '.env')).mode & 0o777).toBe(0o600);
  expect(existsSync(join(plain.root, '.env.link'))).toBe(false);

  await expect(setForProject('worktree.copy', '../outside')).rejects.toThrow('outside the repository');
  await setForProject('worktree.copy', '.env, certs notes.txt late.txt');
  await setForProject('worktree.setup', 'cat web/.env > made.key');
  const web = await inWorktree('web', { cwd: join(project, 'web') });
  expect(await web.view()).toMatchObject({ project, cwd: join(web.root, 'web') });
  expect(web.read('made.key')).toBe('B=2\n');
  expect(web.git('hash-object', 'certs/dev.key')).toBe(main.git('hash-object', 'certs/dev.key'));
  for (const path of ['other.key', 'notes.txt', 'web/late.txt']) expect(existsSync(join(web.root, path))).toBe(false);
  expect(await problems()).toMatch(/lack \.env\.link[\s\S]*lack web\/late\.txt/);

  await setForProject('worktree.setup', 'echo no such package >&2; exit 3');
  await expect(inWorktree('broken')).rejects.toThrow('set-up command failed: no such package');
  expect(main.git('branch', '--list', '*broken') + main.git('worktree', 'list')).not.toContain('broken');
});

test('F2: removal lists what would be lost, stops the agent first and keeps the branch', async () => {
  const { main, call, create, project, inWorktree } = await withRepository({ '.gitignore': '.env\nout/\n', a: '1' });
  main.write({ '.env': 'A=1' });
  const agent = await inWorktree('fix');
  const guest = await create({ name: 'guest', cwd: agent.root });
  expect(await guest.view()).toMatchObject({ project, worktree: null });
  agent.commit({ b: '1' }, 'Unpushed work');
  agent.write({ a: '2', 'new.txt': 'x', 'out/data': 'x' });

  const removal = await call('git.removal', { agent: 'fix' });
  expect(removal).toEqual({
    running: ['fix', 'guest'],
    branch: 'bellows/fix',
    commits: ['Unpushed work'],
    lost: [
      { path: 'a', why: 'uncommitted' },
      { path: 'new.txt', why: 'untracked' },
      { path: 'out/', why: 'ignored' },
    ],
  });
  await expect(call('git.remove', { agent: 'fix' })).rejects.toThrow('would lose a, new.txt, out/');
  expect((await agent.view()).pid).not.toBeNull();

  // What it writes as it is stopped was never shown to the user.
  await agent.keys('trap "echo x > late.txt; exit" TERM HUP; echo re""ady; while :; do sleep 0.05; done\r');
  await agent.shows('ready');
  const lose = removal.lost.map(({ path }) => path);
  await expect(call('git.remove', { agent: 'fix', lose })).rejects.toThrow('would lose late.txt');
  await call('agents.archive', { agent: 'fix' });
  expect(agent.read('new.txt')).toBe('x');

  agent.git('switch', '--detach');
  agent.git('commit', '--allow-empty', '-m', 'Adrift');
  await expect(call('git.removal', { agent: 'fix' })).rejects.toThrow('on no branch');
  agent.git('switch', 'bellows/fix');

  await call('git.remove', { agent: 'fix', lose: [...lose, 'late.txt'] });
  expect(existsSync(agent.root)).toBe(false);
  expect(main.git('log', '-1', '--format=%s', 'bellows/fix')).toBe('Unpushed work');
  expect(await agent.view()).toMatchObject({ archived: true, worktree: null });
  expect(await guest.view()).toMatchObject({ archived: true, pid: null });

  const deleted = await inWorktree('deleted');
  rmSync(deleted.root, { recursive: true });
  await expect(call('git.changes', { agent: 'deleted' })).rejects.toThrow('is gone');
  await call('git.remove', { agent: 'deleted' });
  expect(main.git('worktree', 'list').split('\n')).toHaveLength(1);
});

test('no repository, no commit, no branch and a taken name each work or say why not', async () => {
  const { main, home, call, create, inWorktree } = await withRepository();
  const loose = join(home, 'loose');
  mkdirSync(loose);
  await expect(inWorktree('a', { cwd: loose })).rejects.toThrow('is not in a git repository');
  const { id } = await create({ cwd: loose });
  await expect(call('git.changes', { agent: id })).rejects.toThrow('is not in a git repository');

  makeRepository(home, loose).write({ first: 'x\n' });
  await expect(inWorktree('a', { cwd: loose })).rejects.toThrow('has no commit yet');
  expect((await call('git.changes', { agent: id })).list).toMatchObject([{ path: 'first', status: 'untracked' }]);
  await call('git.commit', { agent: id, message: 'First' });
  expect(await call('git.changes', { agent: id })).toMatchObject({ files: 0, uncommitted: 0 });
  await expect(call('git.merge', { agent: id })).rejects.toThrow('has no worktree');

  main.git('branch', 'bellows/fix');
  const together = await Promise.all([inWorktree('fix'), inWorktree('Fix!')]);
  expect(together.map((agent) => agent.git('branch', '--show-current')).sort()).toEqual([
    'bellows/fix-2',
    'bellows/fix-3',
  ]);
  await expect(inWorktree('b', { branch: 'bellows/fix' })).rejects.toThrow('already a branch named bellows/fix');
  await expect(inWorktree('b', { branch: '-D' })).rejects.toThrow('cannot name a branch');
  await expect(inWorktree('b', { base: 'nowhere' })).rejects.toThrow('no branch named "nowhere"');
  await expect(inWorktree('fix', { branch: 'spare' })).rejects.toThrow('already exists');
  expect(main.git('branch', '--list', 'spare')).toBe('');

  main.git('switch', '--detach');
  await expect(inWorktree('b')).rejects.toThrow('No branch is checked out');
  const copy = await call('agents.duplicate', { agent: 'fix' });
  expect(copy.worktree).toMatchObject({ branch: 'bellows/fix-4', base: 'main', folder: copy.cwd });
});

test('spaces, other scripts and a leading dash survive from the folder to the merge', async () => {
  const { home, call, inWorktree } = await withRepository();
  const main = makeRepository(home, join(home, '-мой проект: 1'), { '-rf': '1\n', 'a b/日本語.txt': '1\n' });
  const agent = await inWorktree('--修正 это', { cwd: main.root });
  const names = ['--all', '-rf', ':(top)*', 'a b/日本語.txt', 'tab\tand "quote"\nline'];
  agent.write(Object.fromEntries(names.map((name) => [name, `${name}\n`])));

  const { list, branch } = await call('git.changes', { agent: agent.id });
  expect(branch).toBe('bellows/修正-это');
  expect(list.map(({ path }) => path)).toEqual(names);
  expect(await call('git.fileDiff', { agent: agent.id, ...list[1] })).toBe('@@ -1 +1 @@\n-1\n+-rf\n');
  await call('git.commit', { agent: agent.id, message: '--amend\n\n# 説明' });
  await call('git.merge', { agent: agent.id });
  for (const name of names) expect(main.read(name)).toBe(`${name}\n`);
  expect(main.git('log', '-1', '--format=%B')).toBe('--amend\n\n# 説明');
});

test('empty submodules are reported, a set-up command fills them, and work in one counts as a loss', async () => {
  const { main, home, call, inWorktree, setForProject, problems } = await withRepository();
  const library = makeRepository(home, join(home, 'library'), { 'lib.txt': '1' });
  main.git('-c', 'protocol.file.allow=always', 'submodule', 'add', library.root, 'vendor/lib');
  main.commit({});
  await inWorktree('bare');
  expect(await problems()).toContain('empty submodules: vendor/lib');
  expect((await call('git.changes', { agent: 'bare' })).files).toBe(0);

  await setForProject('worktree.setup', 'git -c protocol.file.allow=always submodule update --init');
  const full = await inWorktree('full');
  expect((await call('git.removal', { agent: 'full' })).lost).toEqual([]);
  folderAt(home, join(full.root, 'vendor/lib')).commit({ 'lib.txt': '2' });
  await call('git.commit', { agent: 'full', message: 'Move the library' });
  expect((await call('git.changes', { agent: 'full' })).list).toMatchObject([{ content: 'submodule' }]);
  expect((await call('git.removal', { agent: 'full' })).lost).toEqual([{ path: 'vendor/lib', why: 'submodule' }]);
  await call('git.remove', { agent: 'full', lose: ['vendor/lib'] });
  expect(main.read('vendor/lib/lib.txt')).toBe('1');
});

test("a repository's own hooks, monitor, drivers and filters do not run unasked", async () => {
  const { main, home, call, create, inWorktree, setForProject } = await withRepository({
    '.gitattributes': '*.txt filter=own diff=own\n',
    'a.txt': '1\n',
  });
  const ran = join(home, 'ran');
  const script = `#!/bin/sh\necho "$0" >> '${ran}'\n`;
  const hooks = ['post-checkout', 'post-index-change', 'reference-transaction', 'tool'];
  main.write(Object.fromEntries(hooks.map((name) => [`.git/hooks/${name}`, script])), 0o755);
  for (const key of ['core.fsmonitor', 'diff.external', 'diff.own.textconv', 'diff.own.command'])
    main.git('config', key, join(main.root, '.git/hooks/tool'));
  await inWorktree('first');
  for (const step of ['clean', 'smudge']) main.git('config', `filter.own.${step}`, `echo filter >> '${ran}'; cat`);

  main.write({ 'a.txt': '2\n' });
  const { id: agent } = await create({});
  const { list } = await call('git.changes', { agent });
  expect(await call('git.fileDiff', { agent, ...list[0] })).toContain('+2');
  expect(await call('git.patch', { agent })).toContain('+2');
  await call('git.remove', { agent: 'first' });
  await expect(inWorktree('second')).rejects.toThrow('turn on git.filters');
  expect(existsSync(ran)).toBe(false);

  await setForProject('git.filters', 'on');
  await inWorktree('second');
  expect(new Set(main.read('../ran').trim().split('\n'))).toEqual(new Set(['filter']));
});

test('an edit that git was told to overlook counts as a loss', async () => {
  const { call, inWorktree } = await withRepository({ skipped: '1', assumed: '1', same: '1', sparse: '1' });
  const agent = await inWorktree('fix');
  agent.git('update-index', '--skip-worktree', 'skipped', 'same', 'sparse');
  agent.git('update-index', '--assume-unchanged', 'assumed');
  agent.write({ skipped: '2', assumed: '2' });
  rmSync(`${agent.root}/sparse`);
  expect((await call('git.removal', { agent: 'fix' })).lost).toEqual([
    { path: 'assumed', why: 'uncommitted' },
    { path: 'skipped', why: 'uncommitted' },
  ]);
});
