import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { conformance } from '../agents/conformance';
import { held, promptsTo, requestsOf, spendIsExact, withAgent } from '../agents/shared/clis';
import { GEMINI_SETTINGS, startGemini } from '../support/gemini';
import { SPAWN } from '../support/qwen';
import { eventually, startTestEngine } from '../support/test-engine';
import { tmuxScreens } from '../support/tmux-screens';
import { enterByHand, managedServers, summaryGoesWithTypedMessage } from './injected';

conformance('gemini', startGemini);
managedServers(startGemini, ['--yolo']);
summaryGoesWithTypedMessage(startGemini);

test('two agents in one folder keep their own meters, through /clear and a turn with no engine', async () => {
  const { engine, model, agent, turn } = await withAgent(startGemini);
  const other = await model.agent();
  const first = await turn('/nope is text', { context: 30_000 });
  await other.turn('!touch never');
  expect(promptsTo(model)).toEqual(['\u2800/nope is text', '\u2800!touch never']);

  await Promise.all([agent.turn('/clear'), other.turn('/clear')]);
  expect((await agent.view()).context).toBeNull();
  model.script.main.push({ context: 50_000 });
  await other.turn('two');
  const { reply, release } = held({ context: 20_000, text: 'Unwatched.' });
  model.script.main.push(reply);
  await agent.send('three');
  await eventually(() => expect(promptsTo(model)).toHaveLength(4));
  await engine.restart(async () => {
    release();
    await eventually(() => expect(engine.tmux('list-panes', '-aF', '#{pane_title}')).not.toContain('Working'));
  }, 'leave');
  const cleared = await agent.idle();
  expect(cleared).toMatchObject({ lastReply: 'Unwatched.', context: { tokens: 20_000, window: 1_048_576 } });
  expect(cleared.conversation).not.toBe(first.conversation);
  expect((await other.view()).context.tokens).toBe(50_000);
  const recent = await engine.call('conversations.recent', { kind: model.kind, cwd: engine.project });
  expect(recent[0]).toMatchObject({ title: 'three', contextTokens: 20_000 });
  expect(recent.find(({ id }) => id === first.conversation)).toMatchObject({
    contextTokens: 30_000,
  });

  model.script.subagent.push({ run: 'complete_task', context: 7000 });
  expect((await turn('spawn', { run: `${SPAWN}help` })).context.tokens).toBe(20_000);
  expect(requestsOf(model, 'subagent')).toHaveLength(1);
  await spendIsExact(model, agent, other);

  await agent.send('/resume');
  await agent.shows('Chat Sessions (4 total)');
  await eventually(async () => {
    await agent.keys('G');
    expect(await agent.screen()).toContain('❯ #4');
  });
  await agent.keys('\r');
  expect(await turn('back', { context: 31_000 })).toMatchObject({
    conversation: first.conversation,
    context: { tokens: 31_000 },
  });
  await spendIsExact(model, agent, other);
});

test("spend has the request that chooses a model, and the user's own hook, limit and telemetry stand", async () => {
  const engine = await startTestEngine();
  const model = await engine.script(startGemini);
  const outfile = join(engine.home, 'telemetry.log');
  const path = join(engine.home, '.gemini', 'settings.json');
  const text = JSON.stringify({
    ...GEMINI_SETTINGS,
    hooks: { BeforeAgent: [{ hooks: [{ type: 'command', command: 'touch hooked' }] }] },
    model: { compressionThreshold: 0.4 },
    telemetry: { enabled: true, target: 'local', outfile },
  });
  writeFileSync(path, text);
  model.args.splice(-1, 1, 'auto');
  const agent = await model.agent();
  model.script.main.push({ context: 170_000, run: 'echo step' }, { context: 25_000 });
  expect((await agent.turn('hello')).compactions).toEqual([]);
  expect(requestsOf(model, 'helper')).not.toEqual([]);
  await spendIsExact(model, agent);
  expect(existsSync(join(engine.project, 'hooked'))).toBe(true);
  await eventually(() => expect(readFileSync(outfile, 'utf8')).toContain('gemini_cli.api_response'));
  expect(readFileSync(path, 'utf8')).toBe(text);
});

test('a cap refuses a prompt typed in the pane, and stops a turn with no engine running', async () => {
  const { engine, model, agent, turn } = await withAgent(startGemini);
  await turn('measure', { context: 40_000 });
  await agent.set('budget.tokens', '1000');
  await agent.until((view) => view.state === 'over-budget');
  await enterByHand(agent, 'by hand');
  await agent.until((view) => view.queue[0]?.text === 'by hand');
  expect(promptsTo(model)).toEqual(['measure']);

  const unwatched = held({ run: 'echo step' });
  model.script.main.push(unwatched.reply);
  await agent.set('budget.tokens', '1m');
  await agent.until(() => promptsTo(model).includes('by hand'));
  await engine.restart(async () => {
    unwatched.release();
    await eventually(() => expect(tmuxScreens(engine)).toContain('This agent has a budget'));
  }, 'leave');
  await agent.idle();
  expect(promptsTo(model)).toEqual(['measure', 'by hand']);
  await spendIsExact(model, agent);
});

test('where its script does not run, spend comes from the transcript, and the pane says what is missing', async () => {
  const engine = await startTestEngine();
  const model = await engine.script(startGemini);
  // With this, Gemini does its work in its first process, as it does inside a sandbox.
  const agent = await model.agent({ env: { SANDBOX: 'scripted' } });
  expect((await agent.turn('hello')).limitations).toEqual([expect.stringContaining("without Bellows' script")]);
  await spendIsExact(model, agent);
});

test('with no title to read, it follows a dialog, a failure and --resume latest', async () => {
  const engine = await startTestEngine();
  const model = await engine.script(startGemini);
  const settings = { ...GEMINI_SETTINGS, ui: { hideWindowTitle: true, useBackgroundColor: false } };
  writeFileSync(join(engine.home, '.gemini', 'settings.json'), JSON.stringify(settings));
  const agent = await model.agent();
  model.script.main.push({ approve: 'touch made' }, { context: 33_000, text: 'Made.' });
  await agent.send('ask');
  await agent.until((view) => view.state === 'needs-input' && view.detail === 'Wants to run touch made');
  await agent.keys('\r');
  const { conversation } = await agent.until((view) => view.state === 'idle' && view.lastReply === 'Made.');
  await engine.call('agents.stop', { agent: agent.id });

  const resumed = await model.agent({ args: ['--resume', 'latest'] });
  await resumed.until((view) => view.conversation === conversation && view.context?.tokens === 33_000);
  model.script.main.push({ status: 400 });
  await resumed.send('fails');
  expect(await resumed.until((view) => view.state === 'failed')).toMatchObject({
    detail: expect.stringContaining('Scripted failure'),
    context: { tokens: 33_000 },
    spend: { input: 0, output: 0 },
  });
});
