import { expect, test } from 'vitest';
import { grok } from '../../../main/agents/grok';

/** A launch whose config folder holds these files. */
const launch = (rest = {}, files = {}) => {
  const machine = { platform: 'linux', readText: async (path) => files[path.slice(3)] ?? null, write: async () => {} };
  const usual = { machine, cwd: '/', folder: '/l', args: [], threshold: 150_000, mcp: [], ...rest };
  return grok.prepare({ ...usual, env: { GROK_HOME: '/g', ...rest.env } });
};

test('a resume keeps the options, and drops the first prompt and what picked the conversation', async () => {
  const args = ['-m', 'fast', '--worktree=a', '--no-plan', 'fix it', '-r', 'old', '--effort=high', '--', '-x'];
  const plan = await launch({ args, resume: { id: 'new' }, relaunch: true });
  expect(plan.args).toEqual(['--resume', 'new', '-m', 'fast', '--no-plan', '--effort=high']);
  expect((await launch({ args, resume: null, relaunch: false })).args).toEqual(args);
});

const fetched = (context_window) => ({
  'models_cache.json': JSON.stringify({ models: { a: { info: { context_window } } } }),
});

test.each([
  ['its own models', {}, '30', 150_000],
  ['a fetched list', fetched(256_000), '59', 151_040],
  ['a larger fetched list', fetched(2_000_000), '8', 160_000],
  ['a model with no window', { 'config.toml': '\ufeff[model.mine]\r\nmodel = "m"' }, '75', 150_000],
  ['a key for a fetched model', { ...fetched(500_000), 'config.toml': '[model.a]\napi_key = "k"' }, '30', 150_000],
  ['a small model', { 'config.toml': '[model.mine]\ncontext_window = 128000' }, undefined, null],
  ["the user's limit", { 'config.toml': '[session]\nauto_compact_threshold_percent = 90' }, undefined, null],
])('the mid-turn limit with %s', async (_name, files, percent, at) => {
  const { env, midTurnAt } = await launch({}, files);
  expect([env.GROK_AUTO_COMPACT_THRESHOLD_PERCENT, midTurnAt]).toEqual([percent, at]);
});

test.each([
  [{ args: ['--agent=mine'] }, {}],
  [{ env: { GROK_AGENT: 'mine' } }, {}],
  [{}, { 'config.toml': '[agent]\nname = "mine"' }],
])("MCP servers never replace the user's agent definition: %j %j", async (rest, files) => {
  const plan = await launch(
    { ...rest, mcp: [{ type: 'http', name: 'web', url: 'http://localhost', headers: {} }] },
    files,
  );
  expect(plan).toMatchObject({ args: rest.args ?? [], limitations: [expect.stringContaining('none of the MCP')] });
});

test("hiding secrets from its commands keeps an administrator's exclusions, and gives way to the user's overlay", async () => {
  const mcp = [{ type: 'http', name: 'web', headers: { key: 'SECRET' } }];
  const { env } = await launch({ mcp }, { 'managed_config.toml': '[shell_environment_policy]\nexclude = ["CI_*"]' });
  expect(JSON.parse(env.GROK_CONFIG)).toEqual({ shell_environment_policy: { exclude: ['CI_*', 'SECRET'] } });
  const own = await launch({ mcp, env: { GROK_CONFIG_PATH: '/mine.toml' } });
  expect([own.env.GROK_CONFIG, own.limitations]).toEqual([undefined, [expect.stringContaining('inherit the secrets')]]);
});
