import { expect, test } from 'vitest';
import { startClaude } from '../support/claude';
import { startCodex } from '../support/codex';
import { makeRepository } from '../support/repository';
import { startTestEngine } from '../support/test-engine';
import { promptsTo, requestsOf } from './shared/clis';

const use = (tool: string, input: object) => ({ mcp: { server: 'bellows', tool, input } });
const script = (prompt: string, ...replies: object[]) => replies.map((reply) => ({ ...reply, for: prompt }));

test('one agent starts two over MCP, each edits its worktree, a comment reaches its agent, and both merge', async () => {
  const engine = await startTestEngine();
  await engine.listen();
  const { call, project } = engine;
  const main = makeRepository(engine.home, project, { 'a.txt': 'one\n', 'b.txt': 'one\n' });
  const [claude, codex] = [await engine.script(startClaude), await engine.script(startCodex)];
  await call('settings.set', { key: 'arguments', value: claude.args.join(' '), scope: { kind: 'claude' } });
  await call('mcp.switch', { name: 'bellows', on: true, scope: { project } });
  claude.script.main.push(
    ...script(
      'Share out the work',
      use('start_agent', { name: 'first', prompt: 'Edit a', worktree: true }),
      use('start_agent', { name: 'second', kind: 'codex', prompt: 'Edit b', worktree: true }),
      use('wait_for_agent', { agent: 'first' }),
      use('wait_for_agent', { agent: 'second' }),
    ),
    ...script('Edit a', { run: 'echo two >> a.txt' }, { text: 'a has two lines.' }),
  );
  codex.script.main.push({ run: 'echo two >> b.txt' }, { text: 'b has two lines.' });
  const lead = await claude.agent({ name: 'lead', args: ['--allowedTools', 'mcp__bellows'] });
  await lead.turn('Share out the work');
  expect(requestsOf(claude, 'main').at(-1).body).toMatch(/a has two lines.*b has two lines/);

  const children = (await call('agents.list', {})).filter(({ parent }) => parent === lead.id);
  expect(children.map(({ kind, worktree }) => [kind, worktree.branch])).toEqual([
    ['claude', 'bellows/first'],
    ['codex', 'bellows/second'],
  ]);
  const changed = async (agent: string) => (await call('git.changes', { agent })).list.map(({ path }) => path);
  expect(await Promise.all(['lead', 'first', 'second'].map(changed))).toEqual([[], ['a.txt'], ['b.txt']]);

  codex.script.main.push(use('read_last_reply', { agent: 'first' }), { run: 'echo three >> b.txt' });
  await call('git.comment', { agent: 'second', comments: [{ path: 'b.txt', line: 2, text: 'Add a third' }] });
  await call('agents.wait', { agent: 'second', state: 'idle' });
  expect(promptsTo(codex).at(-1)).toContain('b.txt:2\nAdd a third');
  expect(promptsTo(claude).join()).not.toContain('Add a third');
  expect(requestsOf(codex, 'main').at(-1).body).toContain('a has two lines.');

  for (const agent of ['first', 'second']) {
    await call('git.commit', { agent, message: agent });
    expect(await call('git.merge', { agent })).toEqual({ kind: 'merged' });
  }
  expect([main.read('a.txt'), main.read('b.txt')]).toEqual(['one\ntwo\n', 'one\ntwo\nthree\n']);
});
