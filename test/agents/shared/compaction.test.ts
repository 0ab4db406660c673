import { describe, expect, test } from 'vitest';
import { HOUR, MINUTE } from '../../../app/quantities';
import { eventually } from '../../support/test-engine';
import { clis, promptsTo, requestsOf, spendIsExact, withAgent } from './clis';

const compactedOnce = (view) => view.compactions.length === 1 && view.state === 'idle';

describe.each(clis)('$kind', ({ start }) => {
  test('in a pane never shown, is left at 141K and compacted exactly once at 157K (N2)', async () => {
    const { engine, model, agent, turn } = await withAgent(start);
    expect(await turn('first', { context: 141_000 })).toMatchObject({
      context: { tokens: 141_000, estimated: false },
      threshold: { value: 150_000 },
      outlook: { kind: 'scheduled', trigger: 'idle' },
    });
    await eventually(() => expect(engine.notices).toHaveLength(1));

    await turn('second', { context: 157_000, text: 'The whole reply.' });
    const after = await agent.until(compactedOnce);
    expect(after.compactions[0]).toMatchObject({ trigger: 'threshold', before: expect.closeTo(157_000, -4) });
    expect(after.context.estimated).toBe(true);
    expect(after.context.tokens).toBeLessThan(50_000);
    expect(await engine.call('agents.lastReply', { agent: agent.id })).toBe('The whole reply.');
    await eventually(() => expect(engine.notices).toHaveLength(2));

    expect((await turn('third', { context: 30_000, text: 'Last.' })).context).toMatchObject({
      tokens: 30_000,
      estimated: false,
    });
    expect(model.requests.map(({ kind }) => kind).filter((kind) => kind !== 'side')).toEqual([
      'main',
      'main',
      'compaction',
      'main',
    ]);
    await spendIsExact(model, agent);
    await eventually(() => expect(engine.notices.at(-1).body).toBe('Last.'));
    expect(engine.notices.map(({ kind }) => kind)).toEqual(['finished', 'finished', 'finished']);
  });

  test('is compacted in the middle of a tool loop that crosses 150K, and the turn goes on', async () => {
    const { model, agent, turn } = await withAgent(start);
    const step = (context: number) => ({ context, run: 'echo step' });
    const view = await turn('loop', step(100_000), step(141_000), step(157_000), step(25_000), { context: 26_000 });
    const order = model.requests.map(({ kind }) => kind).filter((kind) => kind !== 'side');
    expect(order).toEqual(['main', 'main', 'main', 'compaction', 'main', 'main']);
    expect(view).toMatchObject({ compactions: [{ trigger: 'threshold' }], context: { tokens: 26_000 } });
    await spendIsExact(model, agent);
  });

  test('after an hour idle is compacted at 90K, and not at 40K or after a long sleep', async () => {
    const { engine, model, agent: large, turn } = await withAgent(start);
    const [small, missed] = await Promise.all([model.agent(), model.agent()]);
    await missed.set('compaction.idle', '20m');
    for (const [agent, context] of [
      [small, 40_000],
      [missed, 90_000],
    ]) {
      model.script.main.push({ context });
      await agent.turn('go');
    }
    const { outlook, context } = await turn('go', { context: 90_000 });
    expect(outlook).toEqual({ kind: 'scheduled', trigger: 'idle', at: context.at + HOUR });

    engine.clock.jumpTo(outlook.at - MINUTE);
    expect((await missed.view()).outlook.reason).toContain('missed');
    expect((await large.view()).outlook.kind).toBe('scheduled');
    engine.clock.jumpTo(outlook.at);
    expect((await large.until(compactedOnce)).compactions).toMatchObject([{ trigger: 'idle' }]);
    expect((await small.view()).outlook.reason).toContain('Under 75K');
    expect(requestsOf(model, 'compaction')).toHaveLength(1);
  });

  test('in a 40×10 pane that is scrolled up, waits for a draft and then compacts (T1)', async () => {
    const { engine, model, agent, turn } = await withAgent(start);
    await engine.call('terminal.resize', { agent: agent.id, cols: 40, rows: 10 });
    await agent.set('compaction.notice', '2s');
    await turn('grow', {
      context: 157_000,
      text: Array.from({ length: 60 }, (_, line) => `Line ${line}`).join('\n\n'),
    });
    await agent.keys('half a sen');
    await agent.until((view) => view.outlook.reason === 'There is a draft in the input box.');
    await agent.send('queued');
    engine.clock.jumpTo(Date.now() + 6000);
    expect(await agent.view()).toMatchObject({
      outlook: { kind: 'waiting' },
      queueWaits: 'There is a draft in the input box.',
    });
    await agent.shows(/half a sen$/m);
    engine.clock.jumpTo(Date.now());

    await agent.keys('\x7f'.repeat(10));
    await agent.keys('\x1b[<64;5;2M'.repeat(10));
    await agent.until((view) => compactedOnce(view) && view.queue.length === 0);
    expect(promptsTo(model)).toEqual(['grow', 'queued']);
  });

  test('is compacted by hand at any size, says when that fails, and is not compacted once that is turned off', async () => {
    const { engine, model, agent, turn } = await withAgent(start);
    const { pid } = await turn('one', { context: 30_000 });
    model.script.compaction.push({ status: 500 });
    await engine.call('compaction.request', { agent: agent.id });
    await agent.until((view) => view.outlook.reason?.startsWith('Compaction failed') && view.state === 'idle');

    await agent.set('compaction.auto', 'off');
    await agent.until((view) => view.pid !== pid && view.state === 'idle');
    const view = await turn('two', { context: 157_000, run: 'echo step' }, { context: 158_000 });
    expect(view).toMatchObject({ compactions: [], threshold: null, context: { tokens: 158_000 } });

    await engine.call('compaction.request', { agent: agent.id });
    const { compactions } = await engine.call('agents.wait', { agent: agent.id, state: 'idle' });
    expect(compactions).toMatchObject([{ trigger: 'manual' }]);
  });
});
