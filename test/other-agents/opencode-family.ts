import { expect, test } from 'vitest';
import { conformance, type Traits } from '../agents/conformance';
import { held, promptsTo, requestsOf, spendIsExact, withAgent } from '../agents/shared/clis';
import { startHttpServer, stdioServer } from '../support/mcp';
import { DELEGATE } from '../support/opencode';
import type { StartScriptedCli } from '../support/scripted-cli';
import { eventually } from '../support/test-engine';

/** What OpenCode and its fork must both do. */
export function openCodeSuite(kind: string, start: StartScriptedCli, traits: Traits = {}) {
  // Two plain ones that arrive together are one key.
  conformance(kind, start, { midTurn: false, interrupt: ['\x1b[27u', '\x1b[27u'], ...traits });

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
