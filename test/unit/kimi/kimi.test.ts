import { expect, test } from 'vitest';
import { kimi } from '../../../main/agents/kimi';
import { readModels } from '../../../main/agents/kimi/models';
import { readMainAgent } from '../../../main/agents/kimi/signals';
import { wireLine } from '../../../main/agents/kimi/wire';

test.each([
  ['nothing typed', [' ╭──╮', ' │ >   │', ' ╰──╯'], 5, 1, 'empty'],
  ['a typed space', [' ╭──╮', ' │ >   │', ' ╰──╯'], 6, 1, 'draft'],
  ['the cursor ahead of a draft', [' ╭──╮', ' │ > a │', ' ╰──╯'], 5, 1, 'draft'],
  ['a typed line break', [' ╭──╮', ' │ >   │', ' │     │', ' ╰──╯'], 5, 1, 'draft'],
  ['shell mode', [' ╭ ! shell mode ─╮', ' │ !   │', ' ╰──╯'], 5, 1, 'draft'],
  ['a side question', [' ╭ BTW ─╮', ' ├──┤', ' │ >   │', ' ╰──╯'], 5, 2, 'hidden'],
  ['a search that has the keys', ['Find:', ' ╭──╮', ' │ >   │', ' ╰──╯'], 5, 0, 'hidden'],
  ['the welcome box above a dialog', [' ╭──╮', ' │  Welcome │', ' ╰──╯', ' ▶ 1. Approve'], 5, 1, 'hidden'],
])('the input box with %s', (_name, lines, x, y, box) => {
  const rows = lines.map((text) => ({ text, styles: '' }));
  expect(kimi.typing.readInputBox({ cols: 20, rows, cursor: { x, y, visible: false } })).toBe(box);
});

test("only a compaction by command ends in idleness, and its request is not the context's size", () => {
  const usage = { inputOther: 1, inputCacheCreation: 2, inputCacheRead: 3, output: 4 };
  const compact = (source) =>
    [
      { type: 'full_compaction.begin', source },
      { type: 'usage.record', model: 'm', usageScope: 'session', usage },
      { type: 'context.apply_compaction', tokensBefore: 9, tokensAfter: 1 },
    ]
      .map((line) => wireLine.parse({ ...line, time: 1 }))
      .flatMap(readMainAgent((name) => ({ name, window: null })))
      .map(({ type }) => type);
  expect(compact('manual')).toEqual(['compaction-started', 'compacted', 'activity']);
  expect(compact('auto')).toEqual(['compaction-started', 'compacted']);
});

test("a task's notice is not shown as the user's words", () => {
  const said = (kind) => kimi.entries.read({ type: 'turn.prompt', time: 1, origin: { kind }, input: [{ text: 'Hi' }] });
  expect(said('user').fragments).toEqual([{ kind: 'user', text: 'Hi' }]);
  expect(said('task').fragments).toEqual([]);
});

test.each([
  ['\ufeff[models.k]\r\nmodel = "kimi"\r\nmax_context_size = 9\r\n', 'k', { name: 'kimi', window: 9 }],
  ['[models.k', 'k', { name: 'k', window: null }],
  [null, '__kimi_env_model__', { name: 'mine', window: null }],
])('with the config %j, %s is %j', async (text, alias, model) => {
  const machine = { platform: 'linux', readText: async () => text };
  expect((await readModels({ machine, cwd: '/', env: { KIMI_MODEL_NAME: 'mine' } }))(alias)).toEqual(model);
});

const placeWith = (config: string) => ({
  machine: { platform: 'linux', readText: async () => config },
  cwd: '/',
  env: {},
});
const offering = (...windows: number[]) =>
  windows.map((size) => `[models.m${size}]\nmax_context_size = ${size}\n`).join('');

test.each([
  [offering(1_000_000, 250_000), '0.6', 150_000],
  [offering(1_000_000), '0.5', 500_000],
  [`${offering(1_000_000)}max_input_size = 250000`, '0.6', 150_000],
  [offering(250_000, 200_000), undefined, null],
  [`${offering(250_000)}[models.unknown]`, undefined, null],
  [`${offering(250_000)}[loop_control]\ncompaction_trigger_ratio = 0.9`, undefined, null],
  ['', undefined, null],
])('with the config %j, the mid-turn limit is %s of the window', async (config, share, at) => {
  const { env, midTurnAt } = await kimi.prepare({ ...placeWith(config), args: [], threshold: 150_000 });
  expect([env.KIMI_LOOP_COMPACTION_TRIGGER_RATIO, midTurnAt]).toEqual([share, at]);
});

test('a profile is kept for a fresh start and dropped for a resume', async () => {
  const request = { ...placeWith(''), threshold: null, args: ['-c', '--agent', 'plan', '-m', 'k'], relaunch: true };
  expect((await kimi.prepare({ ...request, resume: null })).args).toEqual(['--agent', 'plan', '-m', 'k']);
  expect((await kimi.prepare({ ...request, resume: { id: 's' } })).args).toEqual(['--session', 's', '-m', 'k']);
});
