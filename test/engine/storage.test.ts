import { appendFileSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { tokensOf } from '../../app/budget/tally';
import { Ledger } from '../../main/engine/storage/ledger';
import { storedKinds } from '../../main/engine/storage/settings';
import { readJsonLines } from '../../main/machines/json-lines';
import { LocalMachine } from '../../main/machines/local';
import { storedPrices } from '../../main/usage/without-engine';
import { startTestEngine } from '../support/test-engine';
import { makeThrowawayHome } from '../support/throwaway-home';

const withSettings = (text: string) =>
  startTestEngine(({ env }) => writeFileSync(join(env.BELLOWS_HOME, 'settings.json'), text));
const machine = new LocalMachine({});

function scratchFile() {
  const { home, remove } = makeThrowawayHome();
  onTestFinished(remove);
  return join(home, 'lines.jsonl');
}

test.each(['{"scopes": [', '', '[]', '{"scopes": {"a": 1}}'])(
  'the damaged settings file %j is set aside and reported',
  async (text) => {
    const engine = await withSettings(text);
    await engine.set('theme', 'dark');
    const aside = readdirSync(engine.dataFolder).find((name) => name.startsWith('settings.json.damaged'));
    expect(readFileSync(join(engine.dataFolder, aside), 'utf8')).toBe(text);
    expect((await engine.call('workspace.watch', {})).problems).toEqual([expect.stringContaining(aside)]);
  },
);

test('a settings file as a person saves it is read, and one bad value costs only itself', async () => {
  const values = '"Compaction.Threshold": 120000,\r\n"compaction.auto": false,\r\n"compaction.idle": "soon"';
  const engine = await withSettings(`\ufeff{ "scopes": [{ "values": {\r\n// Mine\r\n${values}, } }] }\r\n`);
  await engine.set('theme', 'dark');
  const { settings, problems } = await engine.call('workspace.watch', {});
  expect(settings).toEqual([
    { values: { 'compaction.threshold': '120000', 'compaction.auto': 'false', theme: 'dark' } },
  ]);
  expect(problems).toEqual([expect.stringContaining('compaction.idle: "soon" is not a duration')]);
  expect(readFileSync(join(engine.dataFolder, 'settings.json'), 'utf8')).toContain('soon');
});

test('commands that need no engine read the comments and commas that an engine does', async () => {
  const { home, remove } = makeThrowawayHome();
  onTestFinished(remove);
  const price = { input: 1, cacheWrite: 1, cacheWriteHour: 1, cacheRead: 1, output: 2 };
  const text = `\ufeff{ // Mine\r\n"prices": { "m": ${JSON.stringify(price)}, }, "clis": { "mine": { "command": "cat" } }, }`;
  writeFileSync(join(home, 'settings.json'), text);
  expect(storedKinds(home, expect.unreachable).find('mine').kind).toBe('mine');
  expect(await storedPrices({ home, env: {} })).toEqual({ m: price });
});

test('two entries for one scope both count, the later over the earlier', async () => {
  const scopes = [{ values: { theme: 'light', editor: 'vi' } }, { values: { theme: 'dark', 'budget.tokens': '1m' } }];
  const engine = await withSettings(JSON.stringify({ scopes }));
  expect((await engine.call('workspace.watch', {})).settings).toEqual([
    { values: { theme: 'dark', editor: 'vi', 'budget.tokens': '1m' } },
  ]);
});

test('a setting that is written outside any scope is reported', async () => {
  const engine = await withSettings('{ "version": 1, "Budget.Tokens": "1m" }');
  expect((await engine.call('workspace.watch', {})).problems).toEqual([expect.stringContaining('Budget.Tokens')]);
});

test('a bad setting is refused, and changes nothing', async () => {
  const engine = await startTestEngine();
  await expect(engine.set('compaction.treshold', '1k')).rejects.toThrow('There is no setting');
  await expect(engine.set('compaction.threshold', '150')).rejects.toThrow('out of range');
  await expect(engine.set('arguments', '-x')).rejects.toThrow('--kind');
  await expect(engine.call('settings.set', { key: 'theme', value: 'dark', scope: { kind: 'codex' } })).rejects.toThrow(
    'global',
  );
  expect((await engine.call('workspace.watch', {})).settings).toEqual([]);
});

test('data from a newer Bellows is refused and left as it is', async () => {
  const engine = await startTestEngine();
  const file = join(engine.dataFolder, 'workspace.json');
  await expect(engine.restart(() => writeFileSync(file, '{"version":99}'))).rejects.toThrow('newer Bellows');
  expect(readFileSync(file, 'utf8')).toBe('{"version":99}');
});

test('a request counts once, at its final figures, across a restart and a torn line (N1)', async () => {
  const path = scratchFile();
  const request = { id: 'a', model: 'm', input: 10, cacheWrite: 100, cacheRead: 1000, output: 1 };
  const first = new Ledger(path);
  for (const output of [1, 50, 50, 1]) first.add({ ...request, output }, 0, 'work');
  first.flush();
  appendFileSync(path, '{"id":"torn","inp');

  const second = new Ledger(path);
  await second.load(machine);
  expect([second.add(request, 0, 'side'), second.add({ ...request, id: 'b' }, 0, 'side')]).toEqual([false, true]);
  second.flush();
  const third = new Ledger(path);
  await third.load(machine);
  expect(tokensOf(third.tally.lifetime)).toEqual({ input: 20, cacheWrite: 200, cacheRead: 2000, output: 51 });
  expect(third.tally.byAccount).toEqual({ work: 160, side: 111 });
});

test('a broken line is skipped, a long one is read, and a half-written one waits for its end', async () => {
  const path = scratchFile();
  const long = 'é'.repeat(1_500_000);
  writeFileSync(path, `{"n":1}\r\n{"n":broken\n\n{"other":0}\n{"n":"${long}"}\n{"n":`);
  const seen = [];
  let from = 0;
  const read = () =>
    readJsonLines(machine, path, {
      markers: ['"n"'],
      from,
      record: ({ n }) => seen.push(n),
      progress: (to) => (from = to),
    });
  await read();
  appendFileSync(path, '3}\n');
  await read();
  expect(seen).toEqual([1, long, 3]);
});
