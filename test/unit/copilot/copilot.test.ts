import { describe, expect, test } from 'vitest';
import { copilot } from '../../../main/agents/copilot';
import { eventLine, newsOf, spendOf } from '../../../main/agents/copilot/events';
import { readActivity } from '../../../main/agents/copilot/screen';

const line = (type, data, more = {}) => ({ type, data, id: 'e1', timestamp: '2027-01-02T00:00:00.000Z', ...more });
const signalsOf = (record) => [spendOf, newsOf].flatMap((read) => read(eventLine.parse(record)));

describe('the screen', () => {
  const blocks = (...lines) => ['╻▄▄▄', ...lines, '╹▀▀▀'];
  test.each([
    ['half blocks', [...blocks('┃'), ' ? help'], 2, 'empty', 'idle'],
    ['rules', ['────', '❯', '────', ' ? help'], 2, 'empty', 'idle'],
    ['a status line that looks like a spinner', [...blocks('┃'), ' ? help', ' ● mine'], 2, 'empty', 'idle'],
    ['a turn', [...blocks('┃'), ' ◎ Working esc esc interrupt'], 2, 'empty', 'working'],
    ['a typed space', [...blocks('┃'), ' ? help'], 3, 'draft', 'idle'],
    ['a typed line break', [...blocks('┃', '┃'), ' ? help'], 2, 'draft', 'idle'],
    ['shell mode', [...blocks('┃ Execute shell command'), ' Shell'], 2, 'draft', 'idle'],
    ['help over the footer', [...blocks('┃'), ' any key close help'], 2, 'hidden', null],
    ['a history search', ['────', "(reverse-i-search)`':", '────'], 19, 'hidden', null],
    ['a form', [' ────', ' ❯', ' ────', ' enter accept · ctrl+d decline', '────'], 3, 'hidden', 'blocked'],
    ['a permission', ['╭──╮', '│ ❯ 1. Yes │', '╰──╯'], 2, 'hidden', 'blocked'],
  ])('with %s', (_name, lines, x, box, activity) => {
    const screen = { cols: 4, rows: lines.map((text) => ({ text, styles: '' })), cursor: { x, y: 1, visible: true } };
    expect([copilot.typing.readInputBox(screen), readActivity(screen)]).toEqual([box, activity]);
  });
});

describe('the transcript', () => {
  const usage = { model: 'm', inputTokens: 3210, outputTokens: 5, cacheReadTokens: 3000, cacheWriteTokens: 200 };
  const request = { type: 'request', request: { input: 10, cacheWrite: 200, cacheRead: 3000, output: 5 } };

  test("a subagent's requests and compactions are spend, and nothing else", () => {
    const compaction = { success: true, compactionTokensUsed: usage };
    expect(signalsOf(line('session.usage_record', { usage }, { agentId: 'a' }))).toMatchObject([request]);
    expect(signalsOf(line('session.compaction_complete', compaction, { agentId: 'a' }))).toMatchObject([request]);
  });

  test.each([
    ['session.error', { errorType: 'quota', message: 'Used up' }, { outcome: { kind: 'limited', reason: 'Used up' } }],
    ['session.task_complete', { summary: 'All done' }, { outcome: { kind: 'finished', reply: 'All done' } }],
    ['session.compaction_complete', { success: false, outcome: 'failed', error: 'No' }, { reason: 'No' }],
    ['session.compaction_complete', { success: false, outcome: 'cancelled', error: 'No' }, { reason: null }],
  ])('%s %j', (type, data, signal) => {
    expect(signalsOf(line(type, data))).toMatchObject([signal]);
  });

  test("the view has the user's own words, and the files that a tool changes", () => {
    const read = (type, data) => copilot.entries.read(line(type, data)).fragments;
    const files = (toolName, input) =>
      read('tool.execution_start', { toolCallId: 'c', toolName, arguments: input })[0].files;
    expect(read('user.message', { content: '\u200b!hello' })).toEqual([{ kind: 'user', text: '!hello' }]);
    expect(read('user.message', { content: 'hidden', source: 'skill-pdf' })).toEqual([]);
    expect(files('edit', { path: 'a.ts' })).toEqual(['a.ts']);
    expect(files('view', { path: 'a.ts' })).toEqual([]);
    expect(files('apply_patch', '*** Add File: a.ts\n+1\n*** Update File: b.ts')).toEqual(['a.ts', 'b.ts']);
  });
});

describe('a launch', () => {
  async function launch(more) {
    const written = {};
    const machine = { platform: 'linux', write: async (path, text) => Object.assign(written, { [path]: text }) };
    const plan = await copilot.prepare({
      machine,
      folder: '/l',
      env: {},
      threshold: 150_000,
      args: [],
      mcp: [],
      resume: null,
      ...more,
    });
    return { ...plan, written };
  }

  test('that resumes drops what opened the first, and keeps every value of the other options', async () => {
    const kept = ['--deny-tool', 'write', 'shell(rm)', '--log-dir=/mine'];
    const args = ['-i', '--fix the bug', '--continue', '--name=one', ...kept, '-r', 'old'];
    const plan = await launch({ args, resume: { id: 'new' } });
    expect(plan.args).toEqual(['--plugin-dir', '/l/plugin', '--resume=new', ...kept]);
  });

  test("keeps an MCP server's secret out of the environment, and out of the file that lasts", async () => {
    const open = { type: 'http', name: 'open', url: 'http://127.0.0.1/', headers: {} };
    const mcp = [open, { ...open, name: 'keyed', headers: { authorization: 'KEY' } }];
    const { args, env, written } = await launch({ mcp, env: { KEY: 'hush' } });
    expect(args).toContain('@/l/mcp.json');
    expect(JSON.parse(written['/l/mcp.json']).mcpServers.keyed.headers).toEqual({ authorization: 'hush' });
    expect(Object.keys(JSON.parse(written['/l/mcp-lasting.json']).mcpServers)).toEqual(['open']);
    expect(env.KEY).toBe('');
  });

  const own = (window) => ({ COPILOT_PROVIDER_BASE_URL: 'own', COPILOT_PROVIDER_MAX_PROMPT_TOKENS: window });
  test.each([
    ['a known window', own('300000'), '0.5'],
    ["GitHub's models", { COPILOT_PROVIDER_MAX_PROMPT_TOKENS: '300000' }, undefined],
    ['an unknown window', own(undefined), undefined],
    ['a window that ends sooner', own('160000'), undefined],
    ["the user's own limit", { ...own('300000'), COPILOT_BUFFER_EXHAUSTION_THRESHOLD: '0.9' }, undefined],
  ])('has this mid-turn limit with %s', async (_name, env, share) => {
    const plan = await launch({ env });
    expect([plan.env.COPILOT_BACKGROUND_COMPACTION_THRESHOLD, plan.midTurnAt]).toEqual([share, share ? 150_000 : null]);
  });
});
