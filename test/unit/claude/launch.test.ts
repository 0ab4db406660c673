import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Refusal } from '../../../app/refusal';
import { definitions } from '../../../app/settings/definitions';
import { splitWords } from '../../../app/settings/words';
import type { LaunchRequest } from '../../../main/agents/adapter';
import { passedArguments } from '../../../main/agents/claude/arguments';
import { choices } from '../../../main/agents/claude/choices';
import { prepare } from '../../../main/agents/claude/launch';
import { STATUS_COMMAND_VARIABLE } from '../../../main/agents/shared/launch/hook-command';
import { makePlace } from '../../support/claude/place';

async function launch(request: Partial<LaunchRequest>, place = makePlace()) {
  const defaults = { file: 'claude', version: '2.1.358', args: [], resume: null, relaunch: false, mcp: [] };
  const folder = join(place.home, 'launch');
  const plan = await prepare({ ...place, ...defaults, folder, threshold: 150_000, ownsIdle: true, ...request });
  return { ...plan, settings: JSON.parse(readFileSync(plan.args[plan.args.indexOf('--settings') + 1], 'utf8')) };
}

test.each([
  ['--model opus -c "fix it"', '--model opus'],
  ['"fix it" --resume abc --fork-session --verbose', '--verbose'],
  ['--resume=abc --session-id id -rabc', ''],
  ['--resume --model=opus', '--model=opus'],
  ['--dangerously-skip-permissions "fix it"', '--dangerously-skip-permissions'],
  ['--add-dir a b --debug api -- --not-an-option', '--add-dir a b --debug api'],
  ['--append-system-prompt -c --newer-option value', '--append-system-prompt -c --newer-option value'],
])('of `%s`, a later launch keeps `%s`', (first, later) => {
  const args = splitWords(first);
  expect(passedArguments({ args, relaunch: false, resume: null })).toEqual(args);
  expect(passedArguments({ args, relaunch: true, resume: null })).toEqual(splitWords(later));
});

test.each([
  [150_000, '183000', 150_000],
  [20_000, '100000', 67_000],
  [5_000_000, '1000000', 967_000],
  [null, undefined, null],
])('a threshold of %s sets the window to %s, which fires at %s', async (threshold, window, midTurnAt) => {
  const plan = await launch({ threshold });
  expect(plan.settings.env.CLAUDE_CODE_AUTO_COMPACT_WINDOW).toBe(window);
  expect(plan.midTurnAt).toBe(midTurnAt);
});

test("the CLI's idle compaction is turned off only where Bellows owns it", async () => {
  expect((await launch({ ownsIdle: true })).settings.idleCompaction).toBe(false);
  expect((await launch({ ownsIdle: false })).settings).not.toHaveProperty('idleCompaction');
});

test.each([
  ['2.1.1000', 8, 0],
  ['2.1.99', 6, 2],
  ['2.0.9', 4, 3],
  [null, 4, 3],
])('version %s is given %i hooks and has %i limitations', async (version, hooks, limitations) => {
  const plan = await launch({ version });
  expect([Object.keys(plan.settings.hooks).length, plan.limitations.length]).toEqual([hooks, limitations]);
});

test.each(['--bare', '--safe-mode'])('%s runs without hooks, and says so', async (option) => {
  const plan = await launch({ args: [option] });
  expect(plan).toMatchObject({ hooks: false, limitations: [expect.stringContaining(option)] });
  expect(plan.settings).not.toHaveProperty('hooks');
});

test("the user's --settings and strongest status line are kept, from a file with a BOM and CRLF too", async () => {
  const place = makePlace();
  const statusLine = (fields: object) => JSON.stringify({ statusLine: { type: 'command', ...fields } }, null, 1);
  await place.machine.write(
    join(place.home, '.claude/settings.json'),
    statusLine({ command: 'a', refreshInterval: 5 }),
  );
  const local = `\uFEFF${statusLine({ command: 'b' }).replaceAll('\n', '\r\n')}`;
  await place.machine.write(join(place.cwd, '.claude/settings.local.json'), local);
  const passed = { model: 'opus', env: { A: '1' }, hooks: { Stop: [{ hooks: [] }], PreToolUse: [{ hooks: [] }] } };

  const plan = await launch({ args: [`--settings=${JSON.stringify(passed)}`] }, place);
  expect(plan.args).toHaveLength(2);
  expect(plan.env[STATUS_COMMAND_VARIABLE]).toBe('b');
  expect(plan.settings).toMatchObject({ model: 'opus', env: { A: '1' }, statusLine: { refreshInterval: 5 } });
  expect([plan.settings.hooks.Stop.length, plan.settings.hooks.PreToolUse.length]).toEqual([2, 1]);
});

test("a shell file named in the user's settings still runs, and does not displace the one that hides MCP secrets", async () => {
  const place = makePlace();
  await place.machine.write(join(place.home, '.claude/settings.json'), '{"env":{"CLAUDE_ENV_FILE":"/mine.sh"}}');
  const server = { type: 'http', name: 'web', url: 'http://127.0.0.1:1', headers: { key: 'BELLOWS_MCP_1' } };
  const { settings, env } = await launch({ mcp: [server] }, place);
  expect(readFileSync(settings.env.CLAUDE_ENV_FILE, 'utf8')).toBe('. "$BELLOWS_OWN_ENV_FILE"\nunset BELLOWS_MCP_1\n');
  expect(env.BELLOWS_OWN_ENV_FILE).toBe('/mine.sh');
});

const mode = (permissionMode: string) => ({ type: 'permission-mode', permissionMode });
const prompt = (permissionMode: string, at: number) => ({ type: 'user', permissionMode, timestamp: new Date(at) });
test.each([
  ['manual', []],
  ['default', [prompt('default', 3000)]],
  ['plan', [prompt('default', 3000), mode('plan')]],
])("a restart is in mode %s, and never in one from before the agent's time", async (expected, own) => {
  const place = makePlace();
  const transcript = join(place.home, 'old.jsonl');
  const lines = [prompt('bypassPermissions', 1000), mode('bypassPermissions'), ...own];
  await place.machine.write(transcript, lines.map((line) => `${JSON.stringify(line)}\n`).join(''));
  const request = { args: ['--permission-mode', 'manual'], resume: { id: 'old', transcript }, left: { since: 2000 } };
  expect((await launch(request, place)).args.slice(4)).toEqual(['--permission-mode', expected]);
});

test.each(['missing.json', '{"broken"'])('--settings %s is refused', async (value) => {
  await expect(launch({ args: ['--settings', value] })).rejects.toThrow(Refusal);
});

const WINDOW = 'CLAUDE_CODE_AUTO_COMPACT_WINDOW';
const IDLE_SIZE = 'CLAUDE_CODE_IDLE_COMPACT_MIN_TOKENS';
test.each([
  [{}, '', {}, {}],
  [{ DISABLE_COMPACT: 'TRUE' }, '', {}, { 'compaction.auto': [false, 'DISABLE_COMPACT'] }],
  [{ DISABLE_AUTO_COMPACT: '1' }, '', { env: { DISABLE_AUTO_COMPACT: '0' } }, {}],
  [{}, '', { env: { DISABLE_AUTO_COMPACT: 1 } }, { 'compaction.auto': [false, 'DISABLE_AUTO_COMPACT'] }],
  [{}, '', { autoCompactEnabled: false, env: 7 }, { 'compaction.auto': [false, 'autoCompactEnabled'] }],
  [{}, '', { idleCompaction: false }, { 'compaction.idle': [null, 'idleCompaction'] }],
  [{}, '--setting-sources user', { idleCompaction: false }, {}],
  [{ [WINDOW]: '233k' }, '--autocompact 500k', {}, { 'compaction.threshold': [200_000, WINDOW] }],
  [{ [WINDOW]: 'soon' }, '--autocompact 50000', {}, { 'compaction.threshold': [67_000, '--autocompact'] }],
  [{ [IDLE_SIZE]: '40000' }, '', {}, { 'compaction.idleMinTokens': [100_000, IDLE_SIZE] }],
  [{ [IDLE_SIZE]: 'big' }, '', {}, {}],
  [{}, '--autocompact auto', { autoCompactWindow: 300_000 }, {}],
  [{}, '', { autoCompactWindow: 9e9 }, { 'compaction.threshold': [967_000, 'autoCompactWindow'] }],
])('variables %j, arguments `%s` and project settings %j choose %j', async (env, args, settings, expected) => {
  const place = makePlace(env);
  await place.machine.write(join(place.cwd, '.claude/settings.json'), JSON.stringify(settings));
  const chosen = Object.entries(await choices(place, splitWords(args))).map(([key, { text, origin }]) => [
    key,
    [definitions[key as keyof typeof definitions].parse(text), origin],
  ]);
  expect(Object.fromEntries(chosen)).toEqual(expected);
});
