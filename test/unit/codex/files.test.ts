import { mkdirSync, utimesSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { withSummary } from '../../../app/carry-over/message';
import { readChoices } from '../../../main/agents/codex/config';
import { recentConversations } from '../../../main/agents/codex/recent';
import { findTranscript } from '../../../main/agents/codex/rollout-files';
import { LocalMachine } from '../../../main/machines/local';
import { makeThrowawayHome } from '../../support/throwaway-home';

const TIME = '2027-01-02T12:00:00.000Z';
const id = (n: number) => `01a2d740-${String(n).padStart(4, '0')}-7363-b9e9-24a467a61b73`;

function setUp() {
  const { home, project, env, remove } = makeThrowawayHome();
  onTestFinished(remove);
  const write = (name: string, text: string) => {
    const path = join(home, name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text);
    return path;
  };
  let modifiedAt = 1000;
  const rollout = (name: string, header: object, ...records: object[]) => {
    const lines = [{ type: 'session_meta', payload: { cwd: project, source: 'cli', ...header } }, ...records];
    const text = lines.map((line, ordinal) => `${JSON.stringify({ timestamp: TIME, ordinal, ...line })}\n`).join('');
    const path = write(`.codex/sessions/2027/01/02/rollout-2027-01-02T12-00-00-${name}`, text);
    utimesSync(path, modifiedAt, modifiedAt++);
    return path;
  };
  return { place: { machine: new LocalMachine(env), cwd: project, env }, write, rollout };
}

const item = (fields: object) => ({ type: 'event_msg', payload: { type: 'item_completed', item: fields } });
const turn = (text: string, tokens: number) => [
  item({ type: 'UserMessage', content: [{ text }] }),
  item({ type: 'AgentMessage' }),
  {
    type: 'token_usage_record',
    payload: {
      thread_id: '',
      response_id: text,
      usage: { input_tokens: tokens, output_tokens: 0, total_tokens: tokens },
    },
  },
];

describe("the user's own limit", () => {
  const limit = (tokens: number | string) => `model_auto_compact_token_limit = ${tokens}`;

  test('comes from arguments, then project, then profile, then their own file', async () => {
    const { place, write } = setUp();
    const chosen = async (...args: string[]) => (await readChoices(place, args))['compaction.threshold']?.text;
    expect(await chosen()).toBeUndefined();
    write('.codex/config.toml', `\uFEFF# Mine\r\n${limit('100_000')}\r\n`);
    write('.codex/work.config.toml', limit(110_000));
    expect([await chosen(), await chosen('-p', 'work')]).toEqual(['100000', '110000']);
    write('project/.codex/config.toml', limit(120_000));
    expect(await chosen('-p', 'work')).toBe('120000');
    expect(await chosen('-c', limit(1), '--config', limit(130_000), '-c', 'model=bare')).toBe('130000');
    write('.codex/config.toml', `${limit(100_000)}\n[projects.'${place.cwd}']\ntrust_level = "untrusted"`);
    expect(await chosen()).toBe('100000');
    write('.codex/config.toml', '[broken');
    expect(await chosen()).toBe('120000');
  });

  test.each([
    limit(999_999_999),
    limit(500),
    `${limit(50_000)}\nmodel_auto_compact_token_limit_scope = "body_after_prefix"`,
  ])('is left to Codex where it is no threshold: %s', async (config) => {
    const { place, write } = setUp();
    write('.codex/config.toml', config);
    expect(await readChoices(place, [])).toMatchObject({ 'compaction.threshold': { text: 'off' } });
  });
});

test("a transcript is the thread's newest file, compressed or not", async () => {
  const { place, rollout } = setUp();
  const first = rollout(`${id(1)}.jsonl`, {});
  const newest = rollout(`${id(1)}_${id(5)}.jsonl`, {});
  rollout(`${id(1)}_${id(4)}.jsonl`, {});
  const compressed = rollout(`${id(2)}.jsonl.zst`, {});
  expect(await findTranscript(place, { id: id(1), transcript: first })).toBe(newest);
  expect(await findTranscript(place, { id: id(2), transcript: compressed.slice(0, -4) })).toBe(compressed);
  expect(await findTranscript(place, { id: id(3), transcript: null })).toBeNull();
  expect(await findTranscript(place, { id: '01a2d740', transcript: null })).toBeNull();
});

test("recent conversations are the folder's own, newest first, each with its size", async () => {
  const { place, rollout, write } = setUp();
  const bulk = { type: 'response_item', payload: { type: 'custom_tool_call_output', output: 'x'.repeat(300_000) } };
  rollout(`${id(1)}.jsonl`, {}, ...turn('Fix the\nparser', 30_000), ...turn('More', 60_000), bulk);
  const base = { thread_id: id(1), end_ordinal_exclusive: 4, end_byte_offset: 1000 };
  rollout(`${id(2)}.jsonl`, { history_base: base });
  rollout(`${id(3)}.jsonl`, { source: { subagent: {} }, thread_source: 'subagent' }, ...turn('Child', 1));
  rollout(`${id(4)}.jsonl`, { thread_source: 'tui_side_chat' }, ...turn('Aside', 1));
  for (let n = 100; n < 200; n++) rollout(`${id(n)}.jsonl`, { cwd: `${place.cwd}2` });
  write(`.codex/sessions/2027/01/02/rollout-2027-01-02T12-00-00-${id(5)}.jsonl`, `{"cwd":"${place.cwd}","half`);
  write('.codex/session_index.jsonl', `${JSON.stringify({ id: id(2), thread_name: 'A fork' })}\n`);

  expect(await recentConversations(place, 10)).toEqual([
    { id: id(2), title: 'A fork', updatedAt: 1_001_000, contextTokens: 30_000 },
    { id: id(1), title: 'Fix the parser', updatedAt: 1_000_000, contextTokens: 60_000 },
  ]);
  expect(await recentConversations(place, 1)).toHaveLength(1);
});

test("a carried conversation is titled by the user's own words", async () => {
  const { place, rollout } = setUp();
  rollout(`${id(1)}.jsonl`, {}, ...turn(withSummary('Old work.', 'Go on'), 30_000));
  expect(await recentConversations(place, 1)).toMatchObject([{ title: 'Go on' }]);
});
