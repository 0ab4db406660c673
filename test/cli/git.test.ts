import { expect, onTestFinished, test } from 'vitest';
import { makeRepository } from '../support/repository';
import { serveApp } from '../support/served-app';
import { makeThrowawayHome } from '../support/throwaway-home';

test("an archived agent's worktree can be removed after its name has gone to another", async () => {
  const { env, home, project, remove } = makeThrowawayHome();
  makeRepository(home, project, { 'a.txt': 'one\n' });
  const { bellows, agents, stop } = await serveApp(env);
  onTestFinished(() => stop().then(remove));
  await bellows('new', 'shell', '--worktree', '--cwd', project);
  await bellows('rm', 'shell');
  await bellows('new', 'shell', '--worktree', '--cwd', project);

  const [, listedAs] = /^(\S+) \(archived/m.exec(await bellows('git', 'ls'));
  expect(await bellows('git', 'remove', listedAs)).toBe('Removed. The branch bellows/shell is kept.\n');
  expect(await agents()).toMatchObject([{ worktree: { branch: 'bellows/shell-2' } }]);
});
