import { describe, expect, test } from 'vitest';
import { counted, midnight } from '../../../app/budget/tally';
import { eventually } from '../../support/test-engine';
import { clis, promptsTo, requestsOf, spendIsExact, withAgent } from './clis';

const overBudget = (view) => view.state === 'over-budget';
const loop = (steps: number) => Array.from({ length: steps }, () => ({ run: 'true', context: 20_000 }));

/** How many requests came after the one that crossed `limit`. */
function requestsPast(model, limit: number) {
  const billed = model.requests.filter((request) => request.kind !== 'side');
  let total = 0;
  const crossing = billed.findIndex((request) => {
    total += counted(request.billed);
    return total >= limit;
  });
  expect(crossing).toBeGreaterThan(0);
  return billed.length - 1 - crossing;
}

describe.each(clis)('$kind', ({ start }) => {
  test('a cap stops a fast tool loop and holds the queue, through a restart, until it is raised', async () => {
    const { engine, model, agent, turn } = await withAgent(start);
    const each = counted((await turn('measure', { context: 20_000 })).spend);
    const limit = Math.round(each * 8.5);
    await agent.set('budget.tokens', String(limit));
    model.script.main.push(...loop(40));
    await agent.send('loop');
    const paused = await agent.until((view) => overBudget(view) && view.finishedAt);
    expect(paused).toMatchObject({ pid: expect.any(Number), budget: { limit, used: counted(paused.spend) } });
    await eventually(() => expect(engine.notices.at(-1).title).toContain('is paused at its budget'));
    expect(requestsPast(model, limit)).toBeLessThanOrEqual(1);

    model.script.main.length = 0;
    await engine.call('budget.raise', { agent: agent.id, limit: String(limit * 10) });
    await agent.idle();
    expect(promptsTo(model).at(-1)).toBe('Continue.');

    await agent.set('budget.tokens', String(limit));
    await agent.send('waits');
    await engine.restart();
    expect(await agent.until(overBudget)).toMatchObject({ queueWaits: 'The agent is over its budget.' });
    await agent.set('budget.tokens', 'off');
    await agent.idle();
    expect(promptsTo(model).slice(-2)).toEqual(['Continue.', 'waits']);
    await spendIsExact(model, agent);
  });

  test('a prompt typed in the terminal does not go out at the cap, and its text is kept', async () => {
    const { engine, model, agent, turn } = await withAgent(start);
    await turn('first');
    await agent.set('budget.tokens', '1');
    await agent.keys('\x1b[200~my own words\x1b[201~\r');
    await agent.shows('Paused by Bellows');
    await eventually(async () => {
      const { queue } = await agent.view();
      const box = (await agent.screen()).split('Paused by Bellows')[1];
      expect(queue[0]?.text ?? box.match(/─\n❯\s(.*)/)?.[1]).toBe('my own words');
    });
    expect(promptsTo(model)).toEqual(['first']);
    await expect(engine.call('budget.raise', { agent: agent.id, limit: '2' })).rejects.toThrow('already used');
  });

  test("a project's daily cap pauses a subagent and every agent in it, and lifts at midnight", async () => {
    const { engine, model, agent, turn } = await withAgent(start);
    const other = await model.agent();
    const limit = Math.round(counted((await turn('measure', { context: 20_000 })).spend) * 8.5);
    await engine.call('settings.set', {
      key: 'budget.dailyTokens',
      value: String(limit),
      scope: { project: engine.project },
    });
    model.script.subagent.push(...loop(12));
    model.script.main.push({ spawn: 'loop', context: 20_000 }, { context: 20_000 });
    await agent.send('delegate');
    await agent.until(overBudget);
    expect((await other.until(overBudget)).detail).toContain("project's budget for today");
    await eventually(() => expect(engine.notices.at(-1).title).toMatch(/paused at its budget, and 1 more/));
    expect(requestsPast(model, limit)).toBeLessThanOrEqual(1);
    await spendIsExact(model, agent, other);

    engine.clock.jumpTo(midnight(Date.now(), 1));
    expect((await other.idle()).caps).toMatchObject([{ scope: 'project', used: 0 }]);
    await eventually(() => expect(requestsOf(model, 'subagent')).toHaveLength(13));
  });
});
