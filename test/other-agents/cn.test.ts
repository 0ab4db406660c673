import { expect, test } from 'vitest';
import { conformance } from '../agents/conformance';
import { held, promptsTo, requestsOf, spendIsExact, withAgent } from '../agents/shared/clis';
import { startContinue } from '../support/cn';

conformance('cn', startContinue, { midTurn: false });

test('an agent resumes its own conversation, not the newest, and follows /clear under a new engine', async () => {
  const { engine, model, agent, turn } = await withAgent(startContinue);
  const other = await model.agent();
  const first = await turn('mine', { context: 30_000 });
  model.script.main.push({ context: 50_000 });
  await other.turn('theirs');

  await engine.call('agents.restart', { agent: agent.id });
  const awkward = `!echo $$ $& ${'long '.repeat(200)}\\`;
  await turn(awkward, { context: 31_000 });
  expect(promptsTo(model).at(-1).replaceAll('\u200b', '')).toBe(awkward);
  expect(requestsOf(model, 'main').at(-1).body).toContain('"mine"');

  const { reply, release } = held({ text: 'Later.' });
  model.script.main.push(reply);
  await agent.send('across');
  await agent.until((view) => view.state === 'working' && view.queue.length === 0);
  await engine.restart(release, 'leave');
  await agent.idle();
  await agent.turn('/compact');
  const compacted = await agent.until((view) => view.compactions.length === 1 && view.state === 'idle');
  expect(compacted).toMatchObject({ lastReply: 'Later.', unread: false });
  const { entries } = await engine.call('conversation.before', { source: { agent: agent.id } });
  expect(entries.map(({ kind }) => kind).join(' ')).toBe('user assistant user assistant user assistant compaction');

  await agent.turn('/clear');
  const cleared = await turn('anew', { context: 20_000 });
  expect(cleared.conversation).not.toBe(first.conversation);
  expect([cleared.context.tokens, (await other.view()).context.tokens]).toEqual([20_000, 50_000]);
  await spendIsExact(model, agent, other);

  model.script.main.push({ status: 400 });
  await agent.send('fails');
  expect((await agent.until((view) => view.state === 'failed')).detail).toContain('Scripted failure');
});

test('its own compaction in mid-turn is recorded once', async () => {
  const { engine, model, agent, turn } = await withAgent((home, folders) => startContinue(home, folders, 20_000));
  await turn('one', { context: 9_000 });
  const after = await turn('loop', { run: 'seq 900', text: 'word '.repeat(13_000) }, { context: 8_000 });
  expect(after).toMatchObject({ compactions: [{ trigger: 'native' }], context: { tokens: 8_000 } });
  const { entries } = await engine.call('conversation.before', { source: { agent: agent.id } });
  expect(entries.filter(({ kind }) => kind === 'user' || kind === 'compaction')).toMatchObject([
    { text: 'one' },
    { text: 'loop' },
    { cause: 'automatic' },
    { text: 'continue' },
  ]);
  await spendIsExact(model, agent);
});
