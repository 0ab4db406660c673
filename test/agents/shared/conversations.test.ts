import { appendFileSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { transcriptOf } from '../../support/search-files';
import { clis, promptsTo, spendIsExact, withAgent } from './clis';

describe.each(clis)('$kind', ({ kind, start }) => {
  test('two agents in one folder keep their own meters, through /clear in one (S4, N1)', async () => {
    const { model, agent: one, turn } = await withAgent(start);
    const two = await model.agent();
    const first = await turn(
      'one',
      { context: 60_000, text: 'Several blocks.', run: 'echo step' },
      { context: 61_000 },
    );
    model.script.main.push({ context: 20_000 });
    const second = await two.turn('two');
    expect(second.conversation).not.toBe(first.conversation);

    await one.send('/clear');
    await one.until((view) => view.context === null);
    const cleared = await turn('again', { context: 12_000 });
    expect(cleared.context.tokens).toBe(12_000);
    expect([first.conversation, second.conversation]).not.toContain(cleared.conversation);
    expect(await two.view()).toMatchObject({ conversation: second.conversation, context: { tokens: 20_000 } });
    await spendIsExact(model, one, two);
  });

  test('a new engine resumes its conversation and queue, and starts afresh one that had none', async () => {
    const { engine, model, agent, turn } = await withAgent(start);
    const unused = await model.agent();
    const { conversation } = await turn('before', { context: 70_000 });
    await agent.keys('draft');
    await agent.send('kept');
    await unused.idle();

    await engine.restart(() => appendFileSync(transcriptOf(engine.home, conversation), '{"usage": broken\n'));
    expect(await agent.view()).toMatchObject({ conversation, context: { tokens: 70_000 } });
    model.script.main.push({ context: 71_000 });
    expect(await agent.idle()).toMatchObject({ conversation, context: { tokens: 71_000 } });
    expect((await unused.idle()).context).toBeNull();
    expect(promptsTo(model)).toEqual(['before', 'kept']);
    await spendIsExact(model, agent);
  });

  test('a recent conversation resumes with the right meter, and a failed resume keeps its id', async () => {
    const { engine, model, agent, turn } = await withAgent(start);
    const { conversation } = await turn('remember me', { context: 88_000 });
    await expect(model.agent({ resume: conversation })).rejects.toThrow(`is open in ${kind}`);
    await engine.call('agents.stop', { agent: agent.id });

    const transcript = transcriptOf(engine.home, conversation);
    const hidden = join(engine.home, 'elsewhere');
    renameSync(transcript, hidden);
    await expect(engine.call('agents.restart', { agent: agent.id })).rejects.toThrow(
      `Could not resume conversation ${conversation}`,
    );
    expect(await agent.view()).toMatchObject({ state: 'exited', conversation });
    renameSync(hidden, transcript);

    const recent = await engine.call('conversations.recent', { kind, cwd: engine.project });
    expect(recent).toMatchObject([{ id: conversation, contextTokens: 88_000 }]);
    const resumed = await model.agent({ resume: conversation });
    expect(await resumed.idle()).toMatchObject({ context: { tokens: 88_000 }, spend: { output: 0 }, unread: false });
  });
});
