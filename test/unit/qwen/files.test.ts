import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { prepare } from '../../../main/agents/qwen/launch';
import { entries } from '../../../main/agents/qwen/records';
import { readEntries } from '../../../main/conversation/read-entries';
import { makePlace } from '../../support/claude/place';

async function launch(settings: object, request = {}, administrators = {}) {
  const place = makePlace();
  const defaults = join(place.home, 'system-defaults.json');
  mkdirSync(join(place.home, '.qwen'));
  writeFileSync(join(place.home, '.qwen', 'settings.json'), `\ufeff// Mine\r\n${JSON.stringify(settings)}\r\n`);
  writeFileSync(defaults, JSON.stringify(administrators));
  const env = { ...place.env, OPENAI_MODEL: 'qwen3-coder-plus', QWEN_CODE_SYSTEM_DEFAULTS_PATH: defaults };
  const usual = { folder: join(place.home, 'launch'), args: [], mcp: [], resume: null, threshold: 150_000 };
  const plan = await prepare({ ...place, env, ...usual, ...request });
  return { ...plan, given: JSON.parse(readFileSync(plan.env.QWEN_CODE_SYSTEM_DEFAULTS_PATH, 'utf8')) };
}

const sized = (id, contextWindowSize) => ({ id, generationConfig: { contextWindowSize } });

test.each([
  ['a known model', {}, [], 0.15],
  ['a window in the settings', { modelProviders: { openai: [sized('own', 300_000)] } }, ['-m', 'own'], 0.5],
  ['an unknown model', { model: { name: 'own' } }, [], undefined],
  ['a smaller model on offer', { modelProviders: { openai: [sized('small', 200_000)] } }, [], undefined],
  ['a window that ends sooner', { model: sized('qwen3-coder-plus', 160_000) }, [], undefined],
  ["the user's own limit", { context: { autoCompactThreshold: 0.5 } }, [], undefined],
])('the mid-turn limit with %s', async (_name, settings, args, share) => {
  const { given, midTurnAt } = await launch(settings, { args });
  expect([given.context?.autoCompactThreshold, midTurnAt]).toEqual([share, share ? 150_000 : null]);
});

test("an administrator's defaults stay, beside our hooks and servers", async () => {
  const theirs = { hooks: [{ type: 'command', command: 'audit' }] };
  const mcp = [{ type: 'http', name: 'ours', url: 'http://127.0.0.1/mcp', headers: { Authorization: 'TOKEN' } }];
  const administrators = { hooks: { Stop: [theirs] }, mcpServers: { theirs: {} }, context: { fileName: 'A.md' } };
  expect((await launch({}, { mcp }, administrators)).given).toMatchObject({
    hooks: { Stop: [theirs, { hooks: [{ command: expect.stringContaining('spool') }] }] },
    mcpServers: { theirs: {}, ours: { httpUrl: 'http://127.0.0.1/mcp', headers: { Authorization: `\${TOKEN}` } } },
    context: { fileName: 'A.md' },
  });
});

test('a cap interrupts where hooks are off, and is refused where nothing is recorded', async () => {
  expect(await launch({ disableAllHooks: true })).toMatchObject({ hooks: false, capInterrupts: true });
  expect((await launch({ general: { chatRecording: false } })).uncappable).toContain('recording is off');
});

test("a conversation has the user's own words, and not what was rewound", async () => {
  const { home, machine } = makePlace();
  const said = (type, ...texts) => ({ type, message: { parts: texts.map((text) => ({ text })) } });
  const info = { originalTokenCount: 160_000, newTokenCount: 9000, triggerReason: 'token_limit' };
  const lines = [
    said('user', 'one', '<qwen:user-prompt-submit-context>'),
    { type: 'assistant', message: { parts: [{ text: 'Hmm', thought: true }, { text: 'One.' }] } },
    said('user', 'regretted'),
    { type: 'system', subtype: 'rewind', systemPayload: {}, parentUuid: '1' },
    { ...said('user', 'A task has ended'), subtype: 'notification' },
    {
      type: 'system',
      subtype: 'chat_compression',
      systemPayload: { info, compressedHistory: [{ parts: [{ text: 'So far.' }] }] },
    },
  ].map((line, index) => ({ uuid: `${index}`, parentUuid: `${index - 1}`, timestamp: new Date(), ...line }));
  const path = join(home, 'chat.jsonl');
  writeFileSync(path, lines.map((line) => `${JSON.stringify(line)}\n`).join(''));
  const read = [];
  await readEntries(machine, entries, [{ path, length: null }], (entry) => read.push(entry));
  expect(read).toMatchObject([
    { kind: 'user', text: 'one' },
    { kind: 'assistant', text: 'One.' },
    { kind: 'compaction', before: 160_000, after: 9000, cause: 'automatic', summary: 'So far.' },
  ]);
});
