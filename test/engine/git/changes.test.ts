import { readdirSync, renameSync, rmSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { withRepository } from './with-repository';

const numbered = (count: number) => Array.from({ length: count }, (_, line) => `line ${line + 1}\n`).join('');

test('every kind of change is listed, and reading them leaves no trace in the repository', async () => {
  const { main, call, create, dataFolder } = await withRepository({
    '.gitignore': 'ignored\n',
    edited: numbered(20),
    moved: numbered(30),
    gone: 'x\n',
    'logo.png': Buffer.from([0, 1]),
  });
  main.write({ staged: 'a\n' });
  main.git('add', 'staged');
  main.write({ edited: numbered(20).replace('line 10', 'line 01'), fresh: 'a\nb', ignored: 'x', huge: '' });
  main.write({ 'logo.png': Buffer.from([0, 2]) });
  renameSync(join(main.root, 'moved'), join(main.root, 'renamed'));
  rmSync(join(main.root, 'gone'));
  truncateSync(join(main.root, 'huge'), 17 * 2 ** 20);
  main.git('init', '--quiet', 'nested');
  const before = main.contents();

  const { id: agent } = await create({});
  const changes = await call('git.changes', { agent });
  expect(changes).toMatchObject({ files: 7, added: 4, removed: 2, branch: 'main' });
  expect(changes.list).toMatchObject([
    { path: 'edited', status: 'modified', content: 'text', added: 1, removed: 1 },
    { path: 'fresh', status: 'untracked', added: 2, before: null },
    { path: 'gone', status: 'deleted', removed: 1, after: null },
    { path: 'logo.png', status: 'modified', content: 'binary' },
    { path: 'renamed', oldPath: 'moved', status: 'renamed', added: 0 },
    { path: 'staged', status: 'added' },
    { path: 'huge', status: 'untracked', content: 'large' },
  ]);
  const diffOf = (at: number, whole = false) => call('git.fileDiff', { agent, ...changes.list[at], whole });
  expect(await diffOf(0)).toMatch(/^@@ -7,7 \+7,7 @@.*\n( .*\n){3}-line 10\n\+line 01\n/);
  expect(await diffOf(0, true)).toMatch(/^@@ -1,20 \+1,20 @@/);
  expect(await diffOf(1)).toBe('@@ -0,0 +1,2 @@\n+a\n+b\n');
  expect(await diffOf(2)).toBe('@@ -1,1 +0,0 @@\n-x\n');
  expect(await diffOf(4)).toBe('');
  expect((await call('git.changes', { agent })).revision).toBe(changes.revision);
  await expect(call('git.changes', { agent, scope: 'turn' })).rejects.toThrow('no turn');
  expect(main.contents()).toEqual(before);

  for (const fresh of ['c\n', 'dd\n', 'eee\n']) {
    main.write({ fresh });
    expect(await call('git.patch', { agent })).toContain(`+${fresh}`);
  }
  expect(await diffOf(1)).toContain('+a');
  // The record, the snapshot that was listed and the latest.
  expect(readdirSync(join(dataFolder, 'agents', agent, 'snapshots'))).toHaveLength(3);
});

test('counts follow an agent by themselves, and two agents in one file are both warned', async () => {
  const { main, call, inWorktree, restart } = await withRepository();
  const [one, two] = [await inWorktree('one'), await inWorktree('two')];
  await one.keys('echo four >> a.txt; echo x > b.txt; git add b.txt; git commit -m b\r');
  await one.until(({ worktree }) => worktree.files === 2 && worktree.added === 2);
  main.commit({ 'theirs.txt': 'x\n' });
  expect((await call('git.changes', { agent: 'one', scope: 'uncommitted' })).files).toBe(1);

  two.write({ 'a.txt': 'one\n' });
  await call('git.recount', { agent: 'two' });
  const warned = await one.until(({ worktree }) => worktree.overlaps.length > 0);
  expect(warned.worktree).toMatchObject({ files: 2, overlaps: [{ agent: two.id, files: 1, paths: ['a.txt'] }] });
  expect((await two.view()).worktree).toMatchObject({ added: 0, removed: 2, overlaps: [{ agent: one.id }] });

  await restart();
  expect((await one.view()).worktree).toMatchObject({ branch: 'bellows/one', base: 'main', files: 2 });
  await call('agents.archive', { agent: 'two' });
  await one.until(({ worktree }) => worktree.overlaps.length === 0);

  main.git('branch', '--move', 'trunk');
  await call('git.recount', { agent: 'one' });
  await one.until(({ worktree }) => worktree.problem?.includes('base branch main is gone'));
});
