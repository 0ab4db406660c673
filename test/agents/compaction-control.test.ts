import { describe, expect, test } from 'vitest';
import { HOUR, MINUTE } from '../../app/quantities';
import { startClaude, subscription } from '../support/claude';
import { startCodex } from '../support/codex';
import { eventually } from '../support/test-engine';
import { clis, held, requestsOf, withAgent } from './shared/clis';

const kinds = (model) => model.requests.map(({ kind }) => kind).filter((kind) => kind !== 'side');

describe.each(clis)('$kind', ({ kind, start }) => {
  test('a new threshold restarts it once, after its turn, and then holds in mid-turn; Step away compacts it', async () => {
    const { engine, model, agent, turn } = await withAgent(start);
    const { reply, release } = held({ context: 60_000 });
    model.script.main.push(reply);
    await agent.send('slow');
    const { pid } = await agent.until((view) => view.state === 'working');
    await agent.set('compaction.threshold', '100k');
    expect(await agent.view()).toMatchObject({ pid, limitApplies: 'after-turn' });
    release();
    const restarted = await agent.until((view) => view.notes.length > 0 && view.state === 'idle');
    expect(restarted).toMatchObject({
      limitApplies: null,
      notes: [{ text: 'Restarted to apply the compaction window (150k → 100k)' }],
    });
    expect(await engine.call('compaction.stepAway', {})).toEqual([]);

    const after = await turn('loop', { context: 107_000, run: 'true' }, { context: 80_000 });
    expect(kinds(model)).toEqual(['main', 'main', 'compaction', 'main']);
    expect(after.pid).toBe(restarted.pid);
    expect(await engine.call('compaction.stepAway', {})).toEqual([after.name]);
    await agent.until((view) => view.compactions.length === 2);
  });

  test('at 92% of its plan it is compacted before the limit, and at 100% nothing is tried (N6)', async () => {
    const { engine, model } = await withAgent(start);
    const env = kind === 'claude' ? subscription(model) : {};
    const [early, late] = await Promise.all([model.agent({ env }), model.agent({ env })]);
    const resetsAt = Math.round((Date.now() + 3 * HOUR) / 1000) * 1000;
    const plan = (usedPercent: number) => [{ minutes: 300, usedPercent, resetsAt }];
    const planReads = (percent: number) =>
      eventually(async () =>
        expect((await engine.call('workspace.watch', {})).accounts.flatMap((each) => each.windows)).toMatchObject([
          { usedPercent: percent },
        ]),
      );

    model.script.main.push({ context: 120_000, plan: plan(92), hourCache: true });
    const { context } = await early.turn('work');
    await planReads(92);
    engine.clock.jumpTo(context.at + 5 * MINUTE);
    await eventually(() => expect(requestsOf(model, 'compaction')).toHaveLength(1));
    expect((await early.until((view) => view.compactions.length > 0)).compactions).toMatchObject([
      { trigger: 'limit' },
    ]);
    engine.clock.jumpTo(Date.now());

    model.script.main.push({ context: 110_000, hourCache: true }, { status: 429, plan: plan(100) });
    await late.turn('work');
    await late.send('more');
    await late.until((view) => view.state === 'limited');
    await late.send('waits');
    const [requests, screen] = [model.requests.length, await late.screen()];
    for (const minutes of [6, 56, 120]) {
      engine.clock.jumpTo(Date.now() + minutes * MINUTE);
      expect(await late.view()).toMatchObject({
        state: 'limited',
        outlook: { kind: 'none' },
        queue: [{ status: 'queued' }],
      });
    }
    expect([model.requests.length, screen.includes('waits'), (await late.screen()).includes('waits')]).toEqual([
      requests,
      false,
      false,
    ]);
  });
});

test('a message after a missed idle moment is compacted first, and then delivered', async () => {
  const { engine, model, agent, turn } = await withAgent(startCodex);
  const { context } = await turn('work', { context: 90_000 });
  engine.clock.jumpTo(context.at + 8 * HOUR);
  expect((await agent.view()).outlook.kind).toBe('offered');
  await agent.send('back');
  await eventually(() => expect(kinds(model)).toEqual(['main', 'compaction', 'main']));
  expect((await agent.view()).compactions).toMatchObject([{ trigger: 'return' }]);
  await expect(engine.call('compaction.request', { agent: agent.id, instructions: 'keep it' })).rejects.toThrow(
    'Codex takes no instructions',
  );
  await expect(agent.send('/compact keep it')).rejects.toThrow('Codex takes no instructions');
});

test("Claude Code gets the user's and the project's instructions, also in mid-turn, and a one-hour cache if asked", async () => {
  const { engine, model, agent, turn } = await withAgent(startClaude);
  await engine.call('settings.set', {
    key: 'compaction.instructions',
    value: 'Keep the STANDING plan.',
    scope: { project: engine.project },
  });
  await turn('first');
  await turn('loop', { context: 157_000, run: 'true' }, { context: 30_000 });
  await engine.call('compaction.request', { agent: agent.id, instructions: `Keep\nmy OWN list. ${'x'.repeat(1200)}` });
  const { pid } = await agent.until((view) => view.compactions.length === 2 && view.state === 'idle');
  const asked = requestsOf(model, 'compaction').map(({ prompt }) =>
    ['STANDING', 'OWN list'].map((word) => prompt.split(word).length - 1),
  );
  expect(asked).toEqual([
    [1, 0],
    [1, 1],
  ]);

  expect(requestsOf(model, 'main').at(-1).body).not.toContain('"ttl":"1h"');
  await agent.set('compaction.hourCache', 'on');
  await agent.until((view) => view.pid !== pid && view.state === 'idle');
  await turn('again');
  expect(requestsOf(model, 'main').at(-1).body).toContain('"ttl":"1h"');
});
