import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, rmSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { conformance, type Traits } from '../agents/conformance';
import { held, promptsTo, requestsOf, spendIsExact, withAgent } from '../agents/shared/clis';
import { startHttpServer, stdioServer } from '../support/mcp';
import { DELEGATE } from '../support/opencode';
import type { StartScriptedCli } from '../support/scripted-cli';
import { eventually, startTestEngine } from '../support/test-engine';
import { tmuxScreens } from '../support/tmux-screens';

/** Another program on loopback, which hangs up on whoever calls. */
async function startStranger() {
  const stranger = { port: 0, calls: 0 };
  const server = createServer((socket) => {
    stranger.calls++;
    socket.destroy();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  return Object.assign(stranger, { port: server.address().port });
}

/** What OpenCode and its fork must both do. */
export function openCodeSuite(kind: string, start: StartScriptedCli, traits: Traits = {}) {
  // Two plain ones that arrive together are one key.
  conformance(kind, start, { interrupt: ['\x1b[27u', '\x1b[27u'], ...traits });

  test('two agents in one folder keep their own meters and MCP servers, through a new engine, /new and a resume by id', async () => {
    const { engine, model, agent, turn } = await withAgent(start);
    const web = { type: 'http', url: await startHttpServer(), headers: { Authorization: 'Bearer good-"web"' } };
    await engine.call('mcp.save', { name: 'web', definition: web });
    await engine.call('mcp.save', { name: 'near', definition: stdioServer('good-"\\', '{file:none}') });
    const other = await model.agent({ mcp: ['web', 'near'] });
    model.script.main.push({ context: 50_000 });
    await other.turn('elsewhere');

    const { reply, release } = held({ context: 31_000, text: 'While away.' });
    model.script.main.push({ run: 'echo step', context: 30_000 }, reply);
    await agent.send('one');
    await agent.until(() => requestsOf(model, 'main').length === 3);
    await engine.restart(() => {
      release();
      return eventually(() => expect(requestsOf(model, 'main')[2].answeredAt).not.toBeNull());
    }, 'leave');
    const first = await agent.idle();
    expect(first).toMatchObject({ lastReply: 'While away.', context: { tokens: 31_000, window: 1_000_000 } });
    const tools = requestsOf(model, 'main').map(({ body }) => [...new Set(body.match(/\w+_whoami/g))].sort());
    expect(tools).toEqual([['near_whoami', 'web_whoami'], [], []]);

    await agent.keys('/new');
    await agent.shows('New session');
    await agent.keys('\r');
    await agent.until((view) => view.context === null);
    expect((await turn('two', { context: 20_000 })).context.tokens).toBe(20_000);
    expect((await other.view()).context.tokens).toBe(50_000);
    await engine.call('agents.stop', { agent: other.id });

    const heir = await model.agent({ resume: first.conversation });
    expect((await heir.idle()).context.tokens).toBe(31_000);
    for (const { id } of [heir, agent]) await engine.call('agents.restart', { agent: id });
    await Promise.all([heir.idle(), agent.idle()]);
    const { entries } = await engine.call('conversation.before', { source: { agent: heir.id } });
    expect(entries).toMatchObject([
      { kind: 'user', text: 'one' },
      { kind: 'tool-call', summary: 'echo step' },
      { kind: 'tool-result', failed: false },
      { kind: 'assistant', text: 'While away.' },
    ]);
    await spendIsExact(model, agent, other, heir);
  });

  test('a fork counts none of the requests that it copies, nor does a fork of that', async () => {
    const { model, agent, turn } = await withAgent(start);
    await turn('one', { run: 'echo step', context: 30_000 }, { context: 31_000 });
    for (const context of [32_000, 33_000]) {
      const { conversation } = await agent.view();
      await agent.keys('/fork');
      await agent.shows('Fork session');
      await agent.keys('\r');
      await agent.shows('Full session');
      await agent.keys('\r');
      await agent.until((view) => view.conversation !== conversation && view.context?.tokens === context - 1000);
      expect((await turn('more', { context })).context.tokens).toBe(context);
      await spendIsExact(model, agent);
    }
  });

  test('its server wants a password, which no command line, shell or proxy gets, nor does its shell get MCP secrets', async () => {
    const engine = await startTestEngine();
    const model = await engine.script(start);
    await engine.call('mcp.save', { name: 'near', definition: stdioServer('good-secret') });
    const proxy = await startStranger();
    // A registry that cannot be reached must not hold up its start.
    const npm = {
      npm_config_offline: 'false',
      npm_config_registry: `http://127.0.0.1:${(await startStranger()).port}`,
    };
    const agent = await model.agent({ mcp: ['near'], env: { ...npm, HTTP_PROXY: `http://127.0.0.1:${proxy.port}` } });
    await agent.idle();
    model.script.main.push({ run: 'env > seen' });
    await agent.turn('look');
    expect(requestsOf(model, 'main')[0].body).toContain('near_whoami');

    const launch = join(engine.dataFolder, 'agents', agent.id, 'launch');
    const { pid, url, headers } = JSON.parse(readFileSync(join(launch, 'server.json'), 'utf8'));
    const [, password] = atob(headers.authorization.replace('Basic ', '')).split(':');
    const status = async (headers = {}) => (await fetch(new URL('/session', url), { headers })).status;
    expect(url).toMatch(/^http:\/\/127\.0\.0\.1:\d+/);
    expect([await status(), await status({ authorization: `Basic ${btoa(`${kind}:wrong`)}` })]).toEqual([401, 401]);
    expect(await status(headers)).toBe(200);
    expect(password).toHaveLength(64);
    expect(execFileSync('ps', ['-ww', '-o', 'args', '-p', String(pid)], { encoding: 'utf8' })).not.toContain(password);
    const seen = readFileSync(join(engine.project, 'seen'), 'utf8');
    expect(seen).toContain('TERM_PROGRAM=Bellows');
    for (const hidden of [password, 'good-secret', 'fetch_retries']) expect(seen).not.toContain(hidden);
    expect(proxy.calls).toBe(0);

    const holder = await startStranger();
    const late = await model.agent({ args: ['--hostname=127.0.0.1', `--port=${holder.port}`] });
    await late.send('not for a stranger');
    await late.until((view) => view.state === 'exited' || view.state === 'needs-input');
    await late.shows(/port \d+ in use/);
    expect((await late.view()).queue).toMatchObject([{ status: 'queued' }]);
    expect(holder.calls).toBe(0);
  });

  test('a typed prompt takes the summary, one at a cap is kept, and the archive restores what the CLI has lost', async () => {
    const { engine, model, agent, turn } = await withAgent(start);
    // More than a pipe holds.
    const text = `${'Long. '.repeat(40_000)}Remember this.`;
    const { conversation } = await turn('works', { text });
    await engine.call('carryOver.request', { agent: agent.id });
    await agent.until((view) => view.summary && view.state === 'idle');
    const type = async (words: string) => {
      await agent.keys(words);
      await agent.shows(words);
      await agent.keys('\r');
    };
    await type('typed');
    await agent.until((view) => view.state === 'idle' && view.context && !view.summary);
    expect(promptsTo(model).at(-1)).toMatch(/^\[Carry-over context.*Remember this\..*typed$/s);

    const asked = requestsOf(model, 'main').length;
    await agent.set('budget.tokens', '1000');
    await type('too much');
    await agent.until((view) => view.queue[0]?.text === 'too much');
    await agent.shows('Paused by Bellows');
    expect(requestsOf(model, 'main')).toHaveLength(asked);

    await agent.set('budget.tokens', 'off');
    await agent.idle();
    await engine.call('agents.stop', { agent: agent.id });
    rmSync(join(engine.home, '.local', 'share', kind), { recursive: true });
    await engine.call('agents.restart', { agent: agent.id });
    expect((await agent.until((view) => view.state === 'exited')).detail).toMatch(/^Could not resume.*not found/);

    const [{ id }] = await engine.call('archive.search', { query: '' });
    const { id: heir } = await engine.call('archive.resume', { id });
    await engine.call('messages.send', { agent: heir, text: 'back' });
    await eventually(() => expect(promptsTo(model).at(-1)).toBe('back'), 60_000);
    expect(requestsOf(model, 'main').at(-1).body.includes(text)).toBe(true);
    expect((await engine.call('workspace.watch', {})).agents[heir].conversation).toBe(conversation);
  }, 240_000);

  test('a capped turn stops at its next request when no engine is there to count', async () => {
    const { engine, model, agent, turn } = await withAgent(start);
    await agent.set('budget.tokens', '1m');
    const { reply, release } = held({ run: 'echo step' });
    model.script.main.push(reply);
    await agent.send('loop');
    await agent.until(() => requestsOf(model, 'main').length === 1);
    await engine.restart(() => {
      release();
      return eventually(() => expect(tmuxScreens(engine)).toContain('This agent has a budget'));
    }, 'leave');
    await agent.idle();
    expect(requestsOf(model, 'main')).toHaveLength(1);
    expect((await turn('again', { text: 'Answered.' })).lastReply).toBe('Answered.');
  });

  test('messages stay text, a subagent is told apart from its parent, and a failed compaction swallows no prompt', async () => {
    const { engine, model, agent, turn } = await withAgent(start);
    const texts = ['!touch ran', '/new', 'see @', 'long\n'.repeat(2000).trim()];
    for (const text of [...texts, 'exit']) await turn(text);
    expect(promptsTo(model)).toEqual([...texts, 'exit.']);

    // Wide enough for the side bar.
    await engine.call('terminal.resize', { agent: agent.id, cols: 200, rows: 50 });
    await agent.shows('Context');
    await agent.keys('!');
    await agent.shows('Shell');
    await agent.send('delegate');
    await agent.until((view) => view.queueWaits === 'There is a draft in the input box.');

    model.script.main.push({ run: DELEGATE, context: 30_000 }, { context: 32_000 });
    model.script.subagent.push({ approve: 'touch approved', context: 80_000 }, { context: 81_000 });
    await agent.keys('\x1b');
    await agent.until((view) => view.state === 'needs-input' && view.detail === 'Wants to run touch approved');
    await agent.shows('Permission required');
    await agent.keys('\r');
    expect((await agent.idle()).context.tokens).toBe(32_000);
    expect(requestsOf(model, 'subagent')).toHaveLength(2);
    await spendIsExact(model, agent);

    model.script.compaction.push({ status: 400 });
    await engine.call('compaction.request', { agent: agent.id });
    await agent.until((view) => view.notes[0]?.text === 'Scripted failure');
    expect((await turn('goes on', { text: 'Answered.' })).lastReply).toBe('Answered.');

    model.script.main.push({ status: 400 });
    await agent.send('fails');
    expect((await agent.until((view) => view.state === 'failed')).detail).toContain('Scripted failure');
  });
}
