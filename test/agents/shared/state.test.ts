import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { eventually } from '../../support/test-engine';
import { clis, held, promptsTo, requestsOf, spendIsExact, withAgent } from './clis';

describe.each(clis)('$kind', ({ start }) => {
  test('a message waits out a permission dialog and a picker, answers neither, and goes once (T2)', async () => {
    const { engine, model, agent } = await withAgent(start);
    model.script.main.push({ approve: 'touch approved', context: 50_000 });
    await agent.send('first');
    await agent.until((view) => view.state === 'needs-input' && view.detail.includes('touch approved') && view.context);
    await agent.send('second');
    await eventually(() => expect(engine.notices).toMatchObject([{ kind: 'blocked' }]));
    await expect(engine.call('agents.wait', { agent: agent.id, state: 'idle' })).rejects.toThrow('needs-input');
    expect(await agent.view()).toMatchObject({ queue: [{ status: 'queued' }], context: { tokens: 50_000 } });

    await agent.keys('\x1b');
    await agent.until((view) => view.state === 'idle');
    await agent.keys('\x1b[200~/model\x1b[201~\r');
    await agent.shows(/select model/i);
    await agent.until((view) => view.queueWaits?.includes('dialog'));
    engine.clock.jumpTo(Date.now() + 6000);
    expect((await agent.view()).queueWaits).toContain('dialog');
    engine.clock.jumpTo(Date.now());
    await agent.keys('\x1b');

    await agent.idle();
    expect(promptsTo(model)).toEqual(['first', 'second']);
    expect(existsSync(join(engine.project, 'approved'))).toBe(false);
  });

  test('Esc that closes a popup leaves it working, and Esc in the turn leaves it idle with no notice (S1)', async () => {
    const { engine, model, agent } = await withAgent(start);
    const { reply, release } = held();
    model.script.main.push({ run: 'echo step' }, reply);
    await agent.send('slow');
    await eventually(() => expect(requestsOf(model, 'main')).toHaveLength(2));
    await agent.keys('/mod');
    await agent.shows(/\/model\s{2,}\w/);
    await agent.keys('\x1b');
    await eventually(async () => expect(await agent.screen()).not.toMatch(/\/model\s{2,}\w/));
    expect((await agent.view()).state).toBe('working');

    await agent.keys('\x7f'.repeat(4));
    await eventually(async () => expect(await agent.screen()).not.toMatch(/[❯›]\s\/m?/));
    await agent.keys('\x1b');
    expect(await agent.idle()).toMatchObject({ unread: false });
    release();
    expect(engine.notices).toEqual([]);
  });

  test('an API error leaves it failed, a usage limit limited, and neither reads as finished (S2)', async () => {
    const { engine, model, agent } = await withAgent(start);
    for (const [status, state, notices] of [
      [500, 'failed', 1],
      [429, 'limited', 2],
    ]) {
      model.script.main.push({ status });
      await agent.send(`meet ${status}`);
      expect((await agent.until((view) => view.state === state)).detail).toMatch(/\w/);
      await eventually(() => expect(engine.notices).toHaveLength(notices));
    }
    expect(engine.notices.map(({ kind }) => kind)).toEqual(['failed', 'failed']);
    await agent.send('later');
    expect((await agent.view()).queueWaits).toBe('The account is at its usage limit.');
  });

  test('a subagent keeps it working, and counts in its spend and not in its context (S3, N3)', async () => {
    const { engine, model, agent } = await withAgent(start);
    const { reply, release } = held({ context: 120_000 });
    model.script.subagent.push(...Array(4).fill({ context: 120_000, run: 'echo step' }), reply);
    model.script.main.push({ spawn: 'look around', context: 89_000 }, { context: 90_000, text: 'Started it.' });
    await agent.send('delegate');
    await agent.until((view) => view.lastReply === 'Started it.' && requestsOf(model, 'subagent').length === 5);
    await spendIsExact(model, agent);
    expect(await agent.view()).toMatchObject({ state: 'working', context: { tokens: 90_000 } });
    expect(engine.notices).toEqual([]);

    release();
    expect((await agent.idle()).context.tokens).toBe(90_000);
    await spendIsExact(model, agent);
    await eventually(() => expect(engine.notices).toMatchObject([{ kind: 'finished' }]));
  });

  test("the user's text arrives as it was written, and stays text", async () => {
    const { engine, model, agent } = await withAgent(start);
    const long = Array.from({ length: 200 }, (_, line) => `Line ${line}: 漢字 👩‍🚀 "$HOME"`).join('\n');
    for (const text of ['!touch ran', 'a\x1b[201~\r\nb \\', long]) await agent.send(text);
    await agent.idle();
    expect(promptsTo(model)).toEqual(['!touch ran', 'a[201~\nb \\', expect.stringContaining(long)]);
    expect(existsSync(join(engine.project, 'ran'))).toBe(false);
  });
});
