import { expect, test, vi } from 'vitest';
import { SECOND } from '../../app/quantities';
import { held } from '../agents/shared/clis';
import { never, startChats } from '../support/openai';
import { eventually } from '../support/test-engine';

const WAYS = ['server', 'standalone'].flatMap((compaction) =>
  ['stateless', 'previous-response'].map((chaining) => ({ compaction, chaining })),
);
const SMALL = { 'compaction.threshold': '10k', 'compaction.notice': '0s' };

test('over 200 turns and a restart, each kind of compaction with each way of chaining keeps requests small', async () => {
  const { engine, chat } = await startChats();
  for (const [key, value] of Object.entries(SMALL)) await engine.set(key, value);
  const chats = [];
  let turn = 1;
  for (const way of WAYS) {
    const made = await chat({ 'chat.compaction': way.compaction, 'chat.chaining': way.chaining });
    made.api.usual = (afterTools) =>
      turn % 10 === 7 && !afterTools
        ? { calls: [['look', {}]] }
        : { text: `Answer to question ${turn}. ${'word '.repeat(300)}` };
    chats.push({ ...made, ...way });
  }

  for (; turn <= 200; turn++) {
    if (turn === 100) await engine.restart();
    await Promise.all(chats.map(({ send }) => send(`question ${turn}`)));
    const answered = async () => {
      const views = await engine.call('agents.list', {});
      const behind = views.filter(({ lastReply }) => !lastReply?.startsWith(`Answer to question ${turn}.`));
      // Only while nothing is on its way, which would be given up on, does the clock skip the pause after a turn.
      if (views.every(({ queue, state }) => queue[0]?.status !== 'sending' && state !== 'compacting'))
        engine.clock.jumpTo(engine.clock.now() + 0.3 * SECOND);
      expect(behind).toEqual([]);
    };
    await vi.waitFor(answered, { interval: 5, timeout: 30 * SECOND });
  }

  for (const { api, id, compaction, chaining, until, screen } of chats) {
    const view = await until(({ state, outlook }) => state === 'idle' && outlook.kind === 'none');
    const asked = api.to('');
    expect(api.rejections).toEqual([]);
    expect(asked).toHaveLength(220);
    expect(view.spend).toEqual(api.billed);
    expect(view.compactions.length).toBeGreaterThan(7);
    expect(view.compactions.every(({ trigger }) => trigger === 'threshold')).toBe(true);
    expect(api.to('/compact')).toHaveLength(compaction === 'server' ? 0 : view.compactions.length);
    expect(Math.max(...asked.map(({ context }) => api.size(context)))).toBeLessThan(11_000);
    expect(Math.max(...asked.map(({ bytes }) => bytes))).toBeLessThan(chaining === 'stateless' ? 55_000 : 3000);

    const { input: _input, previous_response_id: _previous, ...prefix } = asked[0].body;
    expect(prefix.store).toBe(chaining !== 'stateless');
    expect(prefix.context_management).toEqual(
      compaction === 'server' ? [{ type: 'compaction', compact_threshold: 10_000 }] : undefined,
    );
    for (const { body } of asked) expect(body).toMatchObject(prefix);
    // Only a compaction changes what came before, and only a standalone one starts a new chain.
    const breaks = asked.slice(1).filter(({ context }, at) => {
      const before = JSON.stringify(asked[at].context).slice(0, -1);
      return !JSON.stringify(context).startsWith(before);
    });
    // The last may have had no request after it.
    expect([0, 1]).toContain(view.compactions.length - breaks.length);
    const chains = asked.filter(({ body }) => !body.previous_response_id).length;
    expect(chains).toBe(chaining === 'stateless' ? 220 : compaction === 'server' ? 1 : breaks.length + 1);
    if (compaction === 'server') expect(breaks.map(({ context }) => context[0].type)).not.toContain('message');

    expect(await engine.call('conversation.search', { source: { agent: id }, query: 'Answer to' })).toHaveLength(200);
    expect(await screen()).toContain('> question 200');
  }
});

test('a compaction shows while it runs, and then says what it removed by the count of the server', async () => {
  const { engine, chat } = await startChats();
  const { api, ask, send, shows, compact, until, settled, id } = await chat({
    ...SMALL,
    'compaction.threshold': '40k',
  });
  const { reply, release } = held({ text: 'After it.' });
  api.script.push({ thinks: 15_000 }, { thinks: 30_000 }, reply);
  await ask('one');
  expect((await ask('two')).outlook.reason).toBe('The server compacts it with your next message.');
  await send('three');
  await shows('Compacting the conversation context…\n\nAfter');
  release();
  const first = await settled();
  await shows('> three\n\nContext compacted (removed 5 messages, 44k tokens)\n\nAfter it.');
  const [before, after] = api
    .to('/input_tokens')
    .map(({ context }) => api.size(context))
    .sort((a, b) => b - a);
  expect(first).toMatchObject({ compactions: [{ before, after }], context: { tokens: after, estimated: false } });

  api.script.push({ thinks: 30_000 });
  await ask('four');
  api.compactions.push({ status: 400 }, { hold: never });
  await compact();
  await shows('Context compaction failed: The server refused the request (400): Scripted trouble for [key].');
  await compact();
  await eventually(() => expect(api.to('/compact')).toHaveLength(2));
  await engine.call('chat.stop', { agent: id });
  await settled();
  await send('/compact');
  const second = await until(({ compactions }) => compactions.length === 2);
  expect(second.compactions[1]).toMatchObject({
    trigger: 'manual',
    after: api.size(api.to('/input_tokens')[2].context),
  });
  await shows('Context compacted (removed 2 messages, 30k tokens)');

  // Idle, on a server that cannot count.
  api.counts = false;
  api.script.push({ thinks: 30_000 });
  await engine.set('compaction.idleMinTokens', '20k');
  const { outlook } = await ask('five');
  expect(outlook).toMatchObject({ kind: 'scheduled', trigger: 'idle' });
  engine.clock.jumpTo(outlook.at);
  expect((await until(({ compactions }) => compactions.length === 3)).compactions[2]).toMatchObject({
    trigger: 'idle',
    after: null,
  });
  await shows('Context compacted (removed 1 message)');
});

test('a server that refuses to compact gets standalone compactions, in mid-turn too', async () => {
  const { chat } = await startChats();
  const { api, ask, shows, until } = await chat(SMALL);
  api.compactsItself = false;
  api.script.push({ thinks: 12_000, calls: [['list', {}]] }, { calls: [['list', {}]] }, { thinks: 12_000 });
  await ask('one');
  await shows("Unsupported parameter: 'context_management'. Standalone compaction is used instead.");
  const { compactions } = await until((view) => view.compactions.length === 2);
  expect(compactions.map(({ trigger }) => trigger)).toEqual(['threshold', 'threshold']);
  expect(await ask('two')).toMatchObject({ state: 'idle' });
  expect(api.rejections).toHaveLength(1);
});
