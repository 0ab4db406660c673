import { mkdtempSync, readdirSync, readFileSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { totalsOf } from '../../../app/usage/summary';
import { collect } from '../../../main/usage/collect';
import { markedLines } from '../../../main/usage/marked-lines';
import { append, codexTokens, NOON, replyLine, rolloutLine, usageRecord } from './records';

function setUp(kind = 'claude') {
  const home = mkdtempSync(join(tmpdir(), 'usage-'));
  onTestFinished(() => rmSync(home, { recursive: true }));
  const read = () => collect({ home, script: '', sources: [{ account: kind, kind, folder: home }] });
  const totals = async () => totalsOf((await read()).rows, {});
  return { home, read, totals, transcript: (name: string) => join(home, 'projects', 'shop', name) };
}

/** A zstd frame of one stored block, which any decoder must accept. */
function zstdFrame(text: string) {
  const header = Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0, 0x58, 0, 0, 0]);
  header.writeUIntLE((Buffer.byteLength(text) << 3) | 1, 6, 3);
  return Buffer.concat([header, Buffer.from(text)]);
}

test('a request counts once, at its final figures, across blocks, forks, subagents and compactions', async () => {
  const { read, transcript } = setUp();
  const first = [replyLine({ id: 'a', output: 1 }), replyLine({ id: 'a', output: 70 })];
  append(transcript('one.jsonl'), ...first, replyLine({ id: 'error', model: '<synthetic>' }));
  append(transcript('fork.jsonl'), first[0], replyLine({ id: 'b', output: 200 }));
  append(transcript('one/subagents/workflows/run/agent-1.jsonl'), replyLine({ id: 'c', output: 3000 }));
  const call = (fields: object) =>
    `${JSON.stringify({ type: 'attachment', timestamp: new Date(NOON), cwd: '/work/shop', attachment: { type: 'model_call', ...fields } })}\n`;
  append(
    transcript('one/subagents/model-calls/calls.jsonl.record'),
    call({ sent: { model: 'claude-opus-5-6' } }),
    call({ came: { requestId: 'd', usage: { input_tokens: 10, output_tokens: 40_000 } } }),
  );
  expect((await read()).rows).toMatchObject([
    { project: '/work/shop', model: 'claude-opus-5-6', requests: 4, input: 40, output: 43_270 },
  ]);
});

test('usage that a tool merely mentions is not counted, and a BOM, CRLF or broken line hides nothing', async () => {
  const { totals, transcript } = setUp();
  const usage = { input_tokens: 500, output_tokens: 500 };
  const block = { type: 'tool_use', id: 'x', input: { model: 'other', usage, text: replyLine({ id: 'quoted' }) } };
  append(
    transcript('one.jsonl'),
    `\ufeff${replyLine({ id: 'a', block }).replace(/\n$/, '\r\n')}`,
    `${JSON.stringify({ type: 'user', timestamp: new Date(NOON), message: { content: '' }, toolUseResult: { usage } })}\n`,
    '{"usage":{"output_tokens": broken\n',
    JSON.stringify(JSON.parse(replyLine({ id: 'b' })), null, 1).replaceAll('\n', ''),
  );
  expect(await totals()).toMatchObject({ requests: 2, input: 20, output: 2, unpriced: [] });
});

test('however a transcript is cut between readings, each whole reply is counted once', async () => {
  const { totals, transcript, home } = setUp();
  const lines = ['a', 'a', 'b', 'c', 'c', 'd'].map((id, index) => replyLine({ id, output: 10 ** index, cwd: '/é' }));
  const bytes = Buffer.from(lines.join(''));
  await fc.assert(
    fc.asyncProperty(fc.array(fc.nat(bytes.length), { maxLength: 5 }), async (cuts) => {
      for (const folder of ['usage', 'projects']) rmSync(join(home, folder), { recursive: true, force: true });
      let from = 0;
      for (const to of [...cuts.sort((a, b) => a - b), bytes.length]) {
        append(transcript('one.jsonl'), bytes.subarray(from, to));
        from = to;
        await totals();
      }
      expect(await totals()).toMatchObject({ requests: 4, output: 110_110 });
    }),
    { seed: 1, numRuns: 25 },
  );
});

test('a transcript that shrinks, is rewritten or is deleted stays counted, and what is new in it is added', async () => {
  const { totals, transcript } = setUp();
  const path = transcript('one.jsonl');
  const replies = (...ids: string[]) => ids.map((id) => replyLine({ id })).join('');
  append(path, replies('a', 'b'));
  expect((await totals()).requests).toBe(2);
  writeFileSync(path, replies('c'));
  expect((await totals()).requests).toBe(3);
  writeFileSync(path, replies('d', 'a', 'e'));
  expect((await totals()).requests).toBe(5);
  rmSync(path);
  append(transcript('fork.jsonl'), replies('a', 'f'));
  expect(await totals()).toMatchObject({ requests: 6, input: 60 });
});

test('a later reading takes only what was appended', async () => {
  const { totals, transcript } = setUp();
  const path = transcript('one.jsonl');
  append(path, replyLine({ id: 'old' }), replyLine({ id: 'b' }));
  await totals();
  writeFileSync(path, readFileSync(path, 'utf8').replace('"id":"old"', '"id":"new"') + replyLine({ id: 'c' }));
  expect((await totals()).requests).toBe(3);
});

test('a damaged cache is kept aside and rebuilt', async () => {
  const { home, read, transcript } = setUp();
  append(transcript('one.jsonl'), replyLine({ id: 'a' }));
  const { rows } = await read();
  const cache = join(home, 'usage', readdirSync(join(home, 'usage'))[0]);
  truncateSync(cache, readFileSync(cache).length - 8);
  expect(await read()).toEqual({ rows, warnings: [expect.stringContaining(`${cache}.damaged`)] });
  expect(await read()).toEqual({ rows, warnings: [] });
});

test("Codex's live, archived and compressed rollouts count, and an unreadable one is named", async () => {
  const { home, read } = setUp('codex');
  const opening = rolloutLine('session_meta', { cwd: '/work/shop' });
  const tokens = codexTokens(100, 60, 5);
  const count = rolloutLine('event_msg', {
    type: 'token_count',
    info: { last_token_usage: tokens, total_token_usage: tokens },
  });
  const day = join(home, 'sessions/2027/01/01');
  append(join(day, 'rollout-a.jsonl'), opening, usageRecord('a', tokens), count);
  append(
    join(day, 'rollout-fork.jsonl'),
    rolloutLine('session_meta', { cwd: '/work/shop', forked_from_id: 'a' }, { ordinal: 9 }),
    count,
  );
  append(join(home, 'archived_sessions/rollout-b.jsonl'), opening, usageRecord('b', tokens));
  append(join(day, 'rollout-c.jsonl.zst'), zstdFrame(opening + usageRecord('c', tokens) + usageRecord('a', tokens)));
  append(join(day, 'rollout-d.jsonl.zst'), 'this is not zstd, though its name says so');
  expect(await read()).toMatchObject({
    rows: [{ project: '/work/shop', model: 'gpt-6.3-astra', requests: 3, input: 120, cacheRead: 180, output: 15 }],
    warnings: [expect.stringContaining('rollout-d.jsonl.zst could not be read')],
  });
});

test('an old Codex, which repeats counts and writes no usage record, has each request counted once', async () => {
  const { home, read } = setUp('codex');
  const count = (requests: number) =>
    rolloutLine('event_msg', {
      type: 'token_count',
      info: {
        last_token_usage: codexTokens(100, 0, 5),
        total_token_usage: codexTokens(100 * requests, 0, 5 * requests),
      },
    });
  append(
    join(home, 'sessions/2025/09/01/rollout-a.jsonl'),
    rolloutLine('turn_context', { model: 'gpt-5' }),
    count(1),
    count(1),
    count(2),
  );
  expect((await read()).rows).toMatchObject([{ model: 'gpt-5', requests: 2, input: 200, output: 10 }]);
});

test('the marked lines are found in order, however the bytes are split', () => {
  const text = fc
    .array(fc.constantFrom('\n', 'ab', 'cd', 'a', 'b', 'x'), { maxLength: 40 })
    .map((parts) => parts.join(''));
  fc.assert(
    fc.property(text, fc.integer({ min: 1, max: 12 }), (whole, size) => {
      const found: string[] = [];
      const sink = markedLines({ markers: ['ab', 'cd'], line: (bytes) => found.push(bytes.toString()) });
      for (let at = 0; at < whole.length; at += size) sink.push(Buffer.from(whole.slice(at, at + size)));
      expect(sink.end()).toBe(whole.split('\n').at(-1).length);
      expect(found).toEqual(whole.split('\n').filter((line) => /ab|cd/.test(line)));
    }),
    { seed: 1, numRuns: 500 },
  );
});
