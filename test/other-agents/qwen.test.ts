import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { conformance } from '../agents/conformance';
import { held, promptsTo, requestsOf, spendIsExact, withAgent } from '../agents/shared/clis';
import { QWEN_SETTINGS, SPAWN, startQwen } from '../support/qwen';
import { eventually, startTestEngine } from '../support/test-engine';
import { managedServers, summaryGoesWithTypedMessage } from './injected';

conformance('qwen', startQwen);
managedServers(startQwen, ['--allowed-tools=mcp__one,mcp__web,mcp__open,Bash(env)']);
summaryGoesWithTypedMessage(startQwen);

test('two agents in one folder keep their own meters, through /clear and a turn with no engine', async () => {
  const { engine, model, agent, turn } = await withAgent(startQwen);
  const other = await model.agent();
  const first = await turn('/nope is text', { context: 30_000 });
  model.script.main.push({ context: 50_000 });
  await other.turn('!touch never');
  expect(promptsTo(model)).toEqual(['\u2800/nope is text', '!touch never']);

  await agent.send('/clear');
  await agent.until((view) => view.conversation !== first.conversation && view.context === null);
  const { reply, release } = held({ context: 20_000, text: 'Unwatched.' });
  model.script.main.push(reply);
  await agent.send('three');
  await eventually(() => expect(promptsTo(model)).toHaveLength(3));
  await engine.restart(async () => {
    release();
    await eventually(() => expect(engine.tmux('list-panes', '-aF', '#{pane_title}')).not.toContain('◐'));
  }, 'leave');
  expect(await agent.idle()).toMatchObject({ lastReply: 'Unwatched.', context: { tokens: 20_000, window: 1e6 } });
  expect((await other.view()).context.tokens).toBe(50_000);
  const recent = await engine.call('conversations.recent', { kind: model.kind, cwd: engine.project });
  expect(recent[0]).toMatchObject({ title: 'three', contextTokens: 20_000 });
  expect(recent.find(({ id }) => id === first.conversation)).toMatchObject({
    title: '/nope is text',
    contextTokens: 30_000,
  });

  const subagent = held({ context: 7000 });
  model.script.subagent.push(subagent.reply);
  model.script.main.push({ run: `${SPAWN}help` }, { text: 'Started.' });
  await agent.send('spawn');
  await agent.until((view) => view.lastReply === 'Started.');
  await agent.shows('1 local agent');
  await eventually(() => expect(engine.tmux('list-panes', '-aF', '#{pane_title}')).not.toContain('◐'));
  expect((await agent.view()).state).toBe('working');
  subagent.release();
  expect((await agent.idle()).context.tokens).toBe(20_000);
  expect(requestsOf(model, 'subagent')).toHaveLength(1);
  await spendIsExact(model, agent, other);

  model.script.main.push({ status: 400 });
  await agent.send('fails');
  expect((await agent.until((view) => view.state === 'failed')).detail).toContain('Scripted failure');
});

test("the user's settings stand: their hooks run, their title is off, and shell mode is left alone", async () => {
  const engine = await startTestEngine();
  const model = await engine.script(startQwen);
  const path = join(engine.home, '.qwen', 'settings.json');
  const hooks = { Stop: [{ hooks: [{ type: 'command', command: 'touch stopped' }] }] };
  const own = { ...QWEN_SETTINGS, $version: 4, hooks, ui: { ...QWEN_SETTINGS.ui, hideWindowTitle: true } };
  const text = `// Mine\n${JSON.stringify(own)}`;
  writeFileSync(path, text);
  const agent = await model.agent();
  expect(await agent.turn('hello')).toMatchObject({ lastReply: 'Done.', unread: true });
  expect(existsSync(join(engine.project, 'stopped'))).toBe(true);
  expect(readFileSync(path, 'utf8')).toBe(text);

  await agent.keys('!');
  await agent.shows(/^! /m);
  await agent.send('touch never');
  await agent.until((view) => view.queueWaits?.includes('covers the input box'));
});
