import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { kilo } from '../../../main/agents/kilo';
import { opencode } from '../../../main/agents/opencode';
import { unproxied } from '../../../main/agents/opencode/client';
import { report } from '../../../main/agents/opencode/reports';
import { signalsOf } from '../../../main/agents/opencode/signals';
import { reportsIn } from '../../../main/agents/shared/launch/plugin-bridge';
import { makePlace } from '../../support/claude/place';

/** With a port of the user's own, nothing has to be run to find one. */
const launch = (request, place = makePlace({ BELLOWS_HOOKS: '/hooks' }), adapter = opencode) =>
  adapter.prepare({
    ...place,
    folder: join(place.home, 'launch'),
    args: ['--port=1'],
    resume: null,
    mcp: [],
    ...request,
  });
const said = { id: 'msg_1', session: 'ses_1', at: 5 };
const tokens = { input: 10, output: 3, reasoning: 2, cache: { read: 100, write: 20 } };
const step = (fields) =>
  signalsOf(report.parse({ ...said, type: 'step', message: { id: 'm', modelID: 'x', tokens }, ...fields }));

test.each([
  ['-c --fork --prompt hello -m a/b', '-m a/b'],
  ['--auto web --session=ses_0 --agent plan', 'web --auto --agent plan'],
  ['-s ses_0 --model=a/b web', 'web --model=a/b'],
])('a resume of "%s" keeps "%s"', async (given, kept) => {
  const { args } = await launch({ args: [...given.split(' '), '--port=1'], resume: { id: 'ses_1', transcript: null } });
  expect(args.join(' ')).toBe(`${kept} --port=1 --session ses_1`);
});

test("the user's own interface settings are kept, and broken ones are refused by name", async () => {
  const place = makePlace({ BELLOWS_HOOKS: '/hooks', KILO_TUI_CONFIG: 'mine/tui.jsonc' });
  const path = join(place.cwd, 'mine', 'tui.jsonc');
  await place.machine.write(path, '\ufeff{ // mine\r\n"theme": "nord", "plugin": ["./a.js", ["pkg", { "x": 1 }],], }');
  const { env } = await launch({}, place, kilo);
  expect(JSON.parse(readFileSync(env.KILO_TUI_CONFIG, 'utf8'))).toEqual({
    theme: 'nord',
    plugin: [join(place.cwd, 'mine', 'a.js'), ['pkg', { x: 1 }], '/hooks/opencode-plugin.mjs'],
  });
  await place.machine.write(path, '{ "theme": ');
  await expect(launch({}, place, kilo)).rejects.toThrow(`KILO_TUI_CONFIG names ${path}`);
});

test("the user's own inline config, server and password are kept", async () => {
  const inline = '{ "model": "{env:MODEL}", "plugin": ["./a.js"], }';
  const place = makePlace({
    BELLOWS_HOOKS: '/hooks',
    OPENCODE_CONFIG_CONTENT: inline,
    OPENCODE_SERVER_PASSWORD: 'own',
  });
  const { args, env } = await launch({}, place);
  expect(args).toEqual(['--port=1']);
  expect(env).not.toHaveProperty('OPENCODE_SERVER_PASSWORD');
  expect(JSON.parse(env.OPENCODE_CONFIG_CONTENT)).toEqual({
    model: '{env:MODEL}',
    plugin: ['./a.js', '/hooks/opencode-server-plugin.mjs'],
  });
  const broken = makePlace({ OPENCODE_CONFIG_CONTENT: '{' });
  await expect(launch({}, broken)).rejects.toThrow('OPENCODE_CONFIG_CONTENT cannot be read');
});

test.each([
  [{ NO_PROXY: 'corp' }, undefined],
  [{ http_proxy: 'p' }, '127.0.0.1'],
  [{ HTTP_PROXY: 'p', NO_PROXY: 'corp' }, 'corp,127.0.0.1'],
  [{ HTTP_PROXY: 'p', no_proxy: '*' }, undefined],
])('with %j the hosts that bypass the proxy become %s', (env, hosts) => {
  expect(unproxied(env)).toEqual({ NO_PROXY: hosts, no_proxy: hosts });
});

test('a launch that loads no plugin says so, and cannot be capped', async () => {
  const { uncappable, limitations } = await launch({ args: ['--pure'] });
  expect(uncappable).toMatch(/^With --pure/);
  expect(limitations).toEqual([uncappable]);
});

test('the nearest config decides whether the user has turned compaction off', async () => {
  const place = makePlace();
  await place.machine.write(join(place.home, '.config/opencode/opencode.jsonc'), '{"compaction":{"auto":false,}}');
  expect(await opencode.choices(place, [])).toEqual({ 'compaction.auto': { text: 'off', origin: 'compaction.auto' } });
  await place.machine.write(join(place.cwd, 'opencode.json'), '{"compaction":{"auto":true}}');
  expect(await opencode.choices(place, [])).toEqual({});
});

test.each([
  [{ limit: { context: 200_000, output: 64_000 } }, 168_000],
  [{ limit: { context: 400_000, input: 272_000, output: 128_000 } }, 252_000],
  [{ limit: { context: 400_000, input: 170_000, output: 8000 }, compaction: { reserved: 30_000 } }, 140_000],
  [{ limit: { context: 200_000, output: 8000 }, compaction: { auto: false } }, null],
  [{ limit: { context: 0, output: 0 } }, null],
])('with %j it compacts by itself at %s, and its context counts every part', (fields, ceiling) => {
  expect(step(fields)).toMatchObject([{ ceiling }, { tokens: 135 }]);
});

test('a patch names the files that it changes, and a to-do list is the plan', () => {
  const call = (tool, input) => opencode.entries.read({ ...said, type: 'call', call: 'c', tool, input }).fragments[0];
  const patchText = '*** Begin Patch\n*** Update File: a.ts\n+*** Add File: no\n*** Add File: b.ts\n*** End Patch';
  expect(call('apply_patch', { patchText })).toMatchObject({ summary: 'a.ts, b.ts', files: ['a.ts', 'b.ts'] });
  expect(call('read', { filePath: 'a.ts' }).files).toEqual([]);
  const todos = [
    { content: 'One', status: 'in_progress' },
    { content: 'Two', status: 'cancelled' },
  ];
  expect(call('todowrite', { todos }).plan).toEqual({ kind: 'list', steps: [{ text: 'One', status: 'active' }] });
});

test('a report that is not understood costs only itself', () => {
  const good = { ...said, type: 'prompt', text: 'hi', follows: 'x' };
  const property = fc.property(fc.jsonValue(), fc.constantFrom('step', 'request', 'call', 'state'), (junk, type) => {
    expect(reportsIn([junk, { ...said, type, message: junk }, good], report)).toEqual([good]);
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});
