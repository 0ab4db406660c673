import { expect, test } from 'vitest';
import { conformance } from '../agents/conformance';
import { held, promptsTo, requestsOf, spendIsExact, withAgent } from '../agents/shared/clis';
import { startPi } from '../support/pi';
import { eventually } from '../support/test-engine';

conformance('pi', startPi, { midTurn: false });

test('two agents in one folder keep their own meters, through a new engine, /reload, /new and a resume by id', async () => {
  const { engine, model, agent, turn } = await withAgent(startPi);
  const other = await model.agent();
  model.script.main.push({ context: 50_000 });
  await other.turn('elsewhere');

  const { reply, release } = held({ context: 31_000, text: 'While away.' });
  model.script.main.push({ run: 'echo step', context: 30_000 }, reply);
  await agent.send('one');
  await agent.until(() => requestsOf(model, 'main').length === 3);
  await engine.restart(() => {
    release();
    return eventually(() => expect(requestsOf(model, 'main')[2].answeredAt).not.toBeNull());
  }, 'leave');
  const first = await agent.idle();
  expect(first).toMatchObject({ lastReply: 'While away.', context: { tokens: 31_000, window: 1_000_000 } });

  await agent.keys('\x1b[200~/reload\x1b[201~\r');
  await agent.shows('Reloaded');
  await agent.keys('\x1b[200~/new\x1b[201~\r');
  await agent.until((view) => view.context === null);
  await turn('!touch ran');
  expect((await turn('/new', { context: 20_000 })).context.tokens).toBe(20_000);
  expect(promptsTo(model).slice(3)).toEqual(['!touch ran', '/new']);
  expect((await other.view()).context.tokens).toBe(50_000);

  const heir = await model.agent({ resume: first.conversation });
  await heir.until((view) => view.state === 'idle' && view.context?.tokens === 31_000);
  await spendIsExact(model, agent, other, heir);
});

test('a retry is still work, a typed prompt takes the summary, and one typed at a cap is kept', async () => {
  const { engine, model, agent, turn } = await withAgent(startPi);
  model.script.main.push({ status: 500 });
  await agent.send('fails');
  await agent.shows('Retrying (2/3)');
  expect((await agent.view()).state).toBe('working');
  expect((await agent.until((view) => view.state === 'failed')).detail).toContain('Scripted failure');
  await eventually(() => expect(engine.notices).toMatchObject([{ kind: 'failed' }]));

  await turn('works', { text: 'Remember this.' });
  await engine.call('carryOver.request', { agent: agent.id });
  await agent.idle();
  await agent.keys('typed\r');
  await agent.until((view) => view.state === 'idle' && view.context);
  expect(requestsOf(model, 'main').at(-1).body).toContain('Remember this.');

  const asked = model.requests.length;
  await agent.set('budget.tokens', '1000');
  await agent.keys('over\r');
  await agent.shows('Paused by Bellows');
  await agent.until((view) => view.queue[0]?.text === 'over');
  expect(model.requests).toHaveLength(asked);
});
