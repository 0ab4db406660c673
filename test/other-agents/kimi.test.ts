import { expect, test } from 'vitest';
import { conformance } from '../agents/conformance';
import { held, promptsTo, requestsOf, spendIsExact, withAgent } from '../agents/shared/clis';
import { SUBAGENT, startKimi } from '../support/kimi';
import { approveThenFail, finishUnwatched, withNeighbour } from './steps';

// Its limit here is half of a million tokens. A limit at the threshold would leave Bellows nothing to compact.
conformance('kimi', startKimi, { midTurn: false });

test("with its own models' window it compacts at the threshold in mid-turn, and keeps a draft", async () => {
  const { model, agent, turn } = await withAgent((home, folders) => startKimi(home, folders, 262_144));
  expect((await turn('under', { context: 149_000 })).compactions).toEqual([]);
  const over = held({ context: 151_000, run: 'echo step' });
  const last = held({ context: 25_000, text: 'After.' });
  model.script.main.push(over.reply, last.reply);
  await agent.send('loop');
  await agent.until(() => promptsTo(model).includes('loop'));
  await agent.keys('my draft');
  await agent.shows('my draft');
  over.release();
  const during = await agent.until((view) => view.compactions.length === 1);
  expect(during).toMatchObject({ state: 'working', compactions: [{ trigger: 'threshold' }] });
  last.release();
  expect(await agent.idle()).toMatchObject({ lastReply: 'After.', context: { tokens: 25_000 } });
  await agent.shows('> my draft');
  await spendIsExact(model, agent);
});

test('two agents in one folder keep their own meters, through /new and a new engine', async () => {
  const scene = await withAgent(startKimi);
  const { model, agent, turn } = scene;
  const first = await turn('!touch ran', { context: 30_000 });
  const other = await withNeighbour(scene, '/nothing of its own\\');
  expect(promptsTo(model)).toEqual(['!touch ran', '/nothing of its own\\']);

  await agent.keys('\x1b[200~/new \x1b[201~\r');
  await agent.until((view) => view.conversation !== first.conversation && view.context === null);
  await finishUnwatched(scene);
  expect((await other.view()).context.tokens).toBe(50_000);
  await approveThenFail(scene, 'Running: touch approved');
  await spendIsExact(model, agent, other);
});

test('a subagent keeps it working and counts as spend, and the interrupt at a cap keeps a draft', async () => {
  const { model, agent } = await withAgent(startKimi);
  const subagent = held({ context: 70_000 });
  model.script.subagent.push(subagent.reply);
  model.script.main.push({ run: SUBAGENT }, { context: 30_000, text: 'Started.' });
  await agent.send('delegate');
  await agent.until((view) => view.lastReply === 'Started.' && requestsOf(model, 'subagent').length === 1);
  expect((await agent.view()).state).toBe('working');
  subagent.release();
  await agent.until((view) => view.state === 'idle' && view.lastReply === 'Done.');
  expect((await agent.view()).context.tokens).toBe(30_000);
  await spendIsExact(model, agent);

  const capped = held({ run: 'sleep 60', context: 900_000 });
  await agent.set('budget.tokens', '150k');
  model.script.main.push(capped.reply);
  await agent.send('loop');
  await agent.until(() => promptsTo(model).includes('loop'));
  await agent.keys('my draft');
  await agent.shows('my draft');
  capped.release();
  await agent.until((view) => view.state === 'over-budget');
  await agent.shows(/Interrupted.*> my draft/s);
});
