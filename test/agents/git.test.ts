import { expect, test } from 'vitest';
import { startClaude } from '../support/claude';
import { startCodex } from '../support/codex';
import { folderAt, makeRepository } from '../support/repository';
import { eventually, startTestEngine } from '../support/test-engine';
import { promptsTo } from './shared/clis';

test('Claude Code and Codex each work in a worktree, take comments, review each other, and both merge', async () => {
  const engine = await startTestEngine();
  const { call } = engine;
  const main = makeRepository(engine.home, engine.project, { 'a.txt': 'one\n', 'b.txt': 'one\n' });
  // Only the project is trusted, as it would be for a user who has worked there.
  const [claude, codex] = [await engine.script(startClaude), await engine.script(startCodex)];
  const author = await claude.agent({ name: 'author', worktree: true });
  const other = await codex.agent({ name: 'other', worktree: true });
  const paths = async (agent: string, scope) =>
    (await call('git.changes', { agent, scope })).list.map(({ path }) => path);

  claude.script.main.push({ run: 'echo two >> a.txt' }, {});
  codex.script.main.push({ run: 'echo two >> b.txt' }, {});
  await Promise.all([author.turn('Edit a'), other.turn('Edit b')]);
  await other.until(({ worktree }) => worktree.added === 1);
  expect([await paths('author', 'turn'), await paths('other', 'turn')]).toEqual([['a.txt'], ['b.txt']]);

  const worktree = folderAt(engine.home, (await author.view()).cwd);
  worktree.write({ 'by-hand.txt': 'x\n' });
  claude.script.main.push({ run: 'echo x > c.txt && git add c.txt && git commit -m c' }, {});
  const comments = [
    { path: 'a.txt', line: 2, code: 'two', text: 'Why two?' },
    { path: 'a.txt', line: 1, text: 'Keep this' },
  ];
  await call('git.comment', { agent: 'author', comments });
  await author.idle();
  expect(promptsTo(claude).at(-1)).toMatch(/a\.txt:1\nKeep this\n\na\.txt:2\n> two\nWhy two\?/);
  expect(await paths('author', 'turn')).toEqual(['c.txt']);
  expect(await paths('author', 'base')).toEqual(['a.txt', 'by-hand.txt', 'c.txt']);

  codex.script.main.push({ text: 'a.txt:2 needs a test.' });
  expect((await call('git.review', { agent: 'author', by: { agent: 'other' } })).reviewing).toBe(author.id);
  await eventually(() => expect(promptsTo(claude).at(-1)).toMatch(/other, has reviewed.*a\.txt:2 needs a test/s));
  expect(promptsTo(codex).at(-1)).toMatch(/author made in .*\+\+\+ b\/a\.txt.*\+two/s);
  expect(await author.idle()).toMatchObject({ queue: [] });
  expect((await other.view()).reviewing).toBeNull();

  for (const agent of ['author', 'other']) {
    await call('git.commit', { agent, message: agent });
    expect(await call('git.merge', { agent })).toEqual({ kind: 'merged' });
  }
  expect([main.read('a.txt'), main.read('b.txt')]).toEqual(['one\ntwo\n', 'one\ntwo\n']);
});
