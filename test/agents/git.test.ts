import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { startClaude } from '../support/claude';
import { startCodex } from '../support/codex';
import { folderAt, makeRepository } from '../support/repository';
import { eventually, startTestEngine } from '../support/test-engine';
import { repository } from '../support/throwaway-home';
import { promptsTo } from './shared/clis';

test('Claude Code and Codex each work in a worktree, take comments and reviews, and both merge', async () => {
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
  // A scripted model may write before the turn's own snapshot is taken, and the turn then starts from this one.
  expect(await paths('author', 'base')).toEqual(['a.txt', 'by-hand.txt']);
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
  const reviewer = await call('git.review', { agent: 'author', by: { kind: 'codex' } });
  expect(reviewer).toMatchObject({ reviewing: author.id, cwd: worktree.root, project: engine.project });
  await eventually(() =>
    expect(promptsTo(claude).at(-1)).toMatch(/review-author, has reviewed.*a\.txt:2 needs a test/s),
  );
  expect(promptsTo(codex).at(-1)).toMatch(/author made in .*\+\+\+ b\/a\.txt.*\+two/s);
  expect(await author.idle()).toMatchObject({ queue: [] });
  expect((await call('agents.get', { agent: reviewer.id })).reviewing).toBeNull();

  // Under tmux a turn can begin and end while no engine runs.
  claude.script.main.push({ run: 'echo x > d.txt' }, { text: 'Unwatched.' });
  await author.keys('Add d');
  await author.shows('Add d');
  const pane = engine
    .tmux('list-panes', '-aF', '#{pane_pid} #{pane_id}')
    .match(`(?:^|\n)${(await author.view()).pid} (.*)`)[1];
  await engine.restart(async () => {
    engine.tmux('send-keys', '-t', pane, 'Enter');
    await eventually(() => expect(engine.tmux('capture-pane', '-pt', pane)).toContain('Unwatched.'));
  }, 'leave');
  await author.until(({ state, lastReply }) => state === 'idle' && lastReply === 'Unwatched.');
  expect(await paths('author', 'turn')).toEqual(['d.txt']);

  // A CLI whose replies cannot be read is asked to write a file.
  const command = join(repository, 'test', 'support', 'unknown-cli.cjs');
  await call('kinds.define', { name: 'mine', definition: { command, promptPattern: '^> $' } });
  const unknown = await engine.create({ kind: 'mine', cwd: engine.home });
  await unknown.shows('>');
  await call('git.review', { agent: 'other', by: { agent: unknown.id } });
  await unknown.shows(/\+\n?t\n?w\n?o/);
  const file = join(engine.home, /review-\w+\.md/.exec((await unknown.screen()).replaceAll('\n', ''))[0]);
  writeFileSync(file, 'b.txt is fine.');
  await eventually(() => expect(promptsTo(codex).at(-1)).toMatch(/mine, has reviewed.*b\.txt is fine/s));
  expect(existsSync(file)).toBe(false);

  for (const agent of ['author', 'other']) {
    await call('git.commit', { agent, message: agent });
    expect(await call('git.merge', { agent })).toEqual({ kind: 'merged' });
  }
  expect([main.read('a.txt'), main.read('b.txt')]).toEqual(['one\ntwo\n', 'one\ntwo\n']);
});
