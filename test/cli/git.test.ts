import { once } from 'node:events';
import { expect, onTestFinished, test } from 'vitest';
import { folderAt, makeRepository } from '../support/repository';
import { serveApp } from '../support/served-app';
import { eventually } from '../support/test-engine';
import { makeThrowawayHome } from '../support/throwaway-home';

test("an archived agent's worktree can be removed after its name has gone to another", async () => {
  const { env, home, project, remove } = makeThrowawayHome();
  makeRepository(home, project, { 'a.txt': 'one\n' });
  const { bellows, agents, stop } = await serveApp(env);
  onTestFinished(() => stop().then(remove));
  await bellows('new', 'shell', '--worktree', '--cwd', project);
  await bellows('rm', 'shell');
  await bellows('new', 'shell', '--worktree', '--cwd', project);
  folderAt(home, (await agents())[0].cwd).write({ 'by-hand.txt': 'x\n' });

  const listed = await bellows('git', 'ls');
  expect(listed).toContain('1 file, +1 -0');
  const [, listedAs] = /^(\S+) \(archived/m.exec(listed);
  expect(await bellows('git', 'remove', listedAs)).toBe('Removed. The branch bellows/shell is kept.\n');
  expect(await agents()).toMatchObject([{ worktree: { branch: 'bellows/shell-2' } }]);
});

test('a worktree whose engine was killed during its set-up is taken back, or reported if it holds changes', async () => {
  const { env, home, project, remove } = makeThrowawayHome();
  const main = makeRepository(home, project, { '.gitignore': 'built\n' });
  let app = await serveApp(env);
  onTestFinished(() => app.stop().then(remove));
  const create = (name: string) => app.bellows('new', 'shell', '--name', name, '--worktree', '--cwd', project);
  const setUp = (line: string) => app.bellows('set', '--project', project, 'worktree.setup', line);
  for (const [name, file] of [
    ['changed', 'notes'],
    ['clean', 'built'],
  ]) {
    await setUp(`touch ${file}; kill -9 ${app.process.pid}`);
    await Promise.all([once(app.process, 'exit'), expect(create(name)).rejects.toThrow()]);
    app = await serveApp(env);
  }
  await setUp('true');
  await create('clean');
  expect(main.git('branch', '--format=%(refname:short)')).toBe('bellows/changed\nbellows/clean\nmain');
  expect(main.git('worktree', 'list').split('\n')).toHaveLength(3);
  await eventually(() =>
    expect(app.stderr()).toMatch(/making the worktree \S+changed\. It has changes, so it is kept/),
  );
});
