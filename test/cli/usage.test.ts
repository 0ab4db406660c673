import { appendFileSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { writeCorpus } from '../bench/usage-corpus';
import { commandLine } from '../support/served-app';
import { makeThrowawayHome } from '../support/throwaway-home';
import { append, codexTokens, replyLine, usageRecord } from '../unit/usage/records';

function setUp(variables = {}) {
  const { home, project, env, remove } = makeThrowawayHome();
  onTestFinished(remove);
  const { bellows } = commandLine({ ...env, ...variables });
  const usage = async (...args: string[]) => JSON.parse(await bellows('usage', '--json', ...args));
  const outputs = async (...args: string[]) =>
    Object.fromEntries((await usage(...args)).groups.map((group) => [group.name, group.output]));
  return { home, project, env, bellows, usage, outputs, transcript: join(home, '.claude/projects/p/one.jsonl') };
}

test('with no engine, usage is grouped by local day and by repository, within a range', async () => {
  const { project, bellows, outputs, transcript } = setUp({ TZ: 'Asia/Kathmandu' });
  expect(await bellows('usage')).toBe('No usage is recorded.\n');
  mkdirSync(join(project, '.git'));
  const midnight = Date.parse('2026-12-02T00:00+05:45');
  const cwd = join(project, 'src');
  append(
    transcript,
    replyLine({ id: 'a', cwd, at: midnight - 1 }),
    replyLine({ id: 'b', cwd, at: midnight, output: 1e6 }),
  );
  expect(await outputs()).toEqual({ '2026-12-01': 1, '2026-12-02': 1e6 });
  expect(await outputs('--by', 'project', '--until', '20261201')).toEqual({ [project]: 1 });
  expect(await bellows('usage')).toMatch(/^Total +2 +20 +0 +0 +1,000,001 +\$20\.00$/m);
  expect(await bellows('usage', '--csv', '--since', '2026-12-02')).toMatch(
    /\n2026-12-02,1,10,0,0,1000000,20.00004,\n$/,
  );
  await expect(bellows('usage', '--since', 'today', '--until', '7d')).rejects.toThrow('is after --until');
});

test("each account's folder is read, and those that the login shell names", async () => {
  const { home, env, outputs } = setUp();
  appendFileSync(join(home, '.bash_profile'), 'export CLAUDE_CONFIG_DIR=~/mine CODEX_HOME=~/codex\n');
  const work = {
    id: 'w',
    name: 'work',
    kind: 'claude',
    folder: join(home, 'work'),
    origin: 'named',
    preset: null,
    variables: [],
  };
  append(join(env.BELLOWS_HOME, 'accounts.json'), JSON.stringify({ accounts: [work] }));
  append(join(home, 'mine/projects/p/one.jsonl'), replyLine({ id: 'a', output: 1 }));
  append(join(home, 'work/projects/p/one.jsonl'), replyLine({ id: 'b', output: 2 }));
  append(join(home, 'codex/sessions/2027/01/01/rollout-a.jsonl'), usageRecord('c', codexTokens(9, 0, 3)));
  expect(await outputs('--by', 'account')).toEqual({
    'Claude Code (default)': 1,
    'Claude Code (work)': 2,
    'Codex (default)': 3,
  });
});

test('a model has no cost until the user prices it', async () => {
  const { bellows, usage, transcript } = setUp();
  append(transcript, replyLine({ id: 'a', model: 'mystery', input: 1e6, output: 1e6 }));
  expect((await usage()).totals).toMatchObject({ output: 1e6, cost: null, unpriced: ['mystery'] });
  await bellows('price', 'mystery', '--input', '1', '--output', '2.5');
  expect((await usage()).totals).toMatchObject({ cost: 3.5, unpriced: [] });
  await bellows('price', 'mystery', '--unset');
  await expect(bellows('price', 'mystery')).rejects.toThrow('has no price');
});

test('two first readings at once, each on several threads, agree with what was written', async () => {
  const { home, usage } = setUp();
  const { totals, requests } = writeCorpus(join(home, '.claude'), 70 * 2 ** 20);
  const expected = { totals: { ...totals, requests }, warnings: [] };
  expect(await Promise.all([usage(), usage()])).toMatchObject([expected, expected]);
  expect(await usage()).toMatchObject(expected);
});
