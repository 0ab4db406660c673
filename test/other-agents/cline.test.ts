import { expect, test } from 'vitest';
import { conformance } from '../agents/conformance';
import { held, promptsTo, requestsOf, spendIsExact, withAgent } from '../agents/shared/clis';
import { startCline } from '../support/cline';
import { eventually } from '../support/test-engine';

conformance('cline', startCline, { midTurn: false });

test('two agents in one folder keep their own meters, through a subagent, a new engine and /clear', async () => {
  const { engine, model, agent, turn } = await withAgent(startCline);
  const other = await model.agent();
  const long = `!echo${'\nand more'.repeat(30)}`;
  const first = await turn(long, { spawn: 'Look around.', context: 25_000 }, { context: 7_000 }, { context: 30_000 });
  expect(promptsTo(model).slice(0, 2)).toEqual([long, 'Look around.']);
  model.script.main.push({ context: 50_000 });
  await other.turn('theirs');

  const { reply, release } = held({ text: 'Later.', context: 31_000 });
  model.script.main.push(reply);
  await agent.send('across');
  await agent.until(() => requestsOf(model, 'main').length === 5);
  await engine.restart(release, 'leave');
  expect(await agent.idle()).toMatchObject({ lastReply: 'Later.', context: { tokens: 31_000 } });
  const { entries } = await engine.call('conversation.before', { source: { agent: agent.id } });
  expect(entries.map(({ kind }) => kind).join(' ')).toBe('user tool-call tool-result assistant user assistant');

  await agent.turn('/clear');
  const cleared = await turn('anew', { context: 20_000 });
  expect(cleared.conversation).not.toBe(first.conversation);
  expect([cleared.context.tokens, (await other.view()).context.tokens]).toEqual([20_000, 50_000]);
  await spendIsExact(model, agent, other);

  model.script.main.push({ status: 400 });
  await agent.send('fails');
  expect((await agent.until((view) => view.state === 'failed')).detail).toContain('Scripted failure');
});

test('a permission and the palette hold a message back, and a change of mode loses nothing', async () => {
  const { engine, model, agent, turn } = await withAgent(startCline);
  const careful = await model.agent({ args: ['--auto-approve', 'false'] });
  model.script.main.push({ run: 'echo step' });
  await careful.send('ask');
  await careful.until((view) => view.state === 'needs-input');
  await engine.call('agents.stop', { agent: careful.id });

  await turn('one', { context: 30_000 });
  await agent.keys('\t');
  await agent.shows('Plan something');
  await agent.keys('\x10');
  await agent.shows('Command Palette');
  const covered = 'A dialog or another view covers the input box.';
  await agent.send('two');
  await agent.until((view) => view.queueWaits === covered);
  model.script.main.push({ context: 32_000 });
  await agent.keys('\x1b');
  await agent.shows(/^(?!.*Command Palette)/s);
  // The box gets the focus back only from a click, and misses one that comes as the palette closes.
  const row = (await agent.screen()).split('\n').findIndex((text) => text.includes('Plan something')) + 1;
  await eventually(async () => {
    if ((await agent.view()).queueWaits === covered) await agent.keys(`\x1b[<0;9;${row}M\x1b[<0;9;${row}m`);
    expect(promptsTo(model).at(-1)).toMatch(/two$/);
  });
  expect((await agent.idle()).context.tokens).toBe(32_000);
  await spendIsExact(model, agent, careful);
});
