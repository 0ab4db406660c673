import { join } from 'node:path';
import { expect, test } from 'vitest';
import { never, startChats } from '../support/openai';
import { type ChatReply, KEY } from '../support/openai/server';
import { filesHolding } from '../support/search-files';

const thrice = (reply: ChatReply) => [reply, reply, reply];
const FAULTS: [ChatReply[], string][] = [
  [[{ status: 401 }], 'The API key from OPENAI_API_KEY was refused (401). Set another, then retry.'],
  [thrice({ status: 500, retryAfter: '0' }), 'The server failed (500): Scripted trouble for [key].'],
  [thrice({ status: 429, retryAfter: '0' }), 'Rate limit reached (429): Scripted trouble for [key].'],
  [[{ status: 429, code: 'insufficient_quota' }], 'The API account has no quota left'],
  [[{ ends: 'reset', text: 'Half of it' }], 'The reply was cut short'],
  [[{ ends: 'early', text: 'Half of it', calls: [['list', {}]] }], 'The reply was cut short'],
  [[{ ends: 'failed' }], 'The reply failed: It broke.'],
  [[{ ends: 'failed', code: 'invalid_prompt' }], 'The server refused the message: It broke.'],
  [[{ ends: 'error' }], 'The reply failed: It broke.'],
  [[{ ends: 'incomplete' }], 'The reply failed: it is incomplete (content_filter).'],
];

test('each fault is named, keeps the message, and leaves a history that a retry goes on from', async () => {
  const { engine, chat } = await startChats();
  const cases = ['stateless', 'previous-response'].flatMap((chaining) => FAULTS.map((fault) => [chaining, ...fault]));
  await Promise.all(
    cases.map(async ([chaining, replies, reason], index) => {
      const { api, ask, turn, screen, progress } = await chat({ 'chat.chaining': chaining }, { name: `chat-${index}` });
      await ask('first');
      api.script.push(...replies);
      expect(await ask('my words')).toMatchObject({ state: 'failed', detail: expect.stringContaining(reason) });
      expect(await screen()).toContain(`> my words\n\n${replies[0].text ? 'Half \n\n' : ''}`);
      expect(await screen()).toContain(reason);
      expect(await progress()).toMatchObject({ unfinished: true, offersCarryOver: false });

      expect(await turn('/retry')).toMatchObject({ lastReply: 'Noted.', spend: api.billed });
      const said = api
        .to('')
        .at(-1)
        .context.filter(({ type }) => type === 'message');
      expect(said.map(({ content }) => content[0].text)).toEqual(['first', 'Noted.', 'my words']);
    }),
  );

  await engine.restart();
  expect(filesHolding(engine.dataFolder, KEY)).toEqual([join(engine.dataFolder, 'secrets.json')]);
  expect(JSON.stringify([await engine.call('workspace.watch', {}), engine.notices])).not.toContain(KEY);
});

test('a short rate limit is waited out in view and can be stopped, and a long one holds the queue', async () => {
  const { engine, chat } = await startChats();
  const { api, id, send, ask, shows, settled, until } = await chat();
  api.script.push({ status: 429, retryAfter: '50' }, { text: 'Half of it', hold: never });
  await send('one');
  await shows('Trying again after 50 s.');
  await engine.call('chat.stop', { agent: id });
  await settled();
  await send('/retry');
  await shows('Half');
  await engine.call('chat.stop', { agent: id });
  await shows('> one\n\nStopped.\n\nHalf \n\nStopped.');

  api.script.push({ status: 429, retryAfter: '0.01' }, { status: 429, retryAfter: '600' });
  expect(await ask('two')).toMatchObject({ state: 'limited' });
  await send('/retry');
  await until(({ queueWaits }) => queueWaits === 'The account is at its usage limit.');
  engine.clock.jumpTo(engine.clock.now() + 600_000);
  expect(await settled()).toMatchObject({ state: 'idle', lastReply: 'Noted.' });
  await send('/retry');
  await shows('There is nothing to retry.');
  expect(api.to('')).toHaveLength(5);
});

test('an expired response and an item of an unknown type are told of and got round', async () => {
  const { chat } = await startChats();
  const { api, ask, shows, set } = await chat({ 'chat.chaining': 'previous-response' });
  await ask('one');
  api.stored.clear();
  expect(await ask('two')).toMatchObject({ state: 'idle' });
  await shows('The server no longer has the previous response');
  expect(api.to('').at(-1).body.input).toHaveLength(4);

  await set('chat.chaining', 'stateless');
  api.takes = ['hologram'];
  api.script.push({ item: { type: 'hologram', depth: 3 } });
  await ask('three');
  await shows('The reply has an item of type "hologram"');
  await ask('four');
  expect(api.to('').at(-1).body.input).toContainEqual(expect.objectContaining({ type: 'hologram', depth: 3 }));
  api.takes = [];
  expect(await ask('five')).toMatchObject({ state: 'idle' });
  await shows('Items of unknown types are no longer sent.');
  expect(api.rejections).toEqual(['Not found.', "Invalid value: 'hologram'."]);
});

test('after an overflow it goes on with less, or once compacted, and otherwise offers a carry-over', async () => {
  const { chat } = await startChats();
  const { api, ask, send, compact, until, shows, progress } = await chat();
  const long = 'word '.repeat(3000).trim();
  api.window = 10_000;
  api.script.push({ thinks: 8000 });
  await ask('one');
  expect((await ask(long)).detail).toMatch(/^The conversation does not fit/);
  expect(await progress()).toMatchObject({ offersCarryOver: true, unfinished: true });
  expect(await ask('less')).toMatchObject({ state: 'idle' });

  await ask(long);
  await compact();
  await until(({ compactions }) => compactions.length === 1);
  api.script.push({ thinks: 8000 });
  expect(await ask('/retry')).toMatchObject({ state: 'idle' });
  expect(api.to('').at(-1).prompt).toBe(long);

  await send('/compact');
  await shows("Context compaction failed: The conversation does not fit the model's context window. Carry it over");
  expect(await progress()).toMatchObject({ offersCarryOver: true });
});
