import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { conformance } from '../agents/conformance';
import { held, promptsTo, requestsOf, spendIsExact, withAgent } from '../agents/shared/clis';
import { GEMINI_SETTINGS, startGemini } from '../support/gemini';
import { SPAWN } from '../support/qwen';
import { eventually, startTestEngine } from '../support/test-engine';

conformance('gemini', startGemini, { midTurn: false });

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
