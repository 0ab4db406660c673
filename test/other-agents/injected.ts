import { setTimeout } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { CARRIED_HEADING } from '../../app/conversation/own-words';
import { promptsTo, requestsOf, withAgent } from '../agents/shared/clis';
import { hex, startHttpServer, stdioServer } from '../support/mcp';
import type { StartScriptedCli } from '../support/scripted-cli';
import { startTestEngine } from '../support/test-engine';
import { onlyInSecretStore } from './steps';

export async function enterByHand(agent, text: string) {
  await agent.keys(`\x1b[200~${text}\x1b[201~`);
  await agent.shows(text.trim());
  // Gemini takes an Enter that comes soon after a paste for a new line.
  await setTimeout(500);
  await agent.keys('\r');
}

/** `args` allow the servers' tools, and `env` as a command. */
export function managedServers(start: StartScriptedCli, args: string[]) {
  test('it calls managed MCP servers, whose secrets are left in no file, command line or shell of its own', async () => {
    const engine = await startTestEngine();
    const model = await engine.script(start);
    const keys = { one: `good-hush-1 '"$(x) $HOME \\$a %PATH%\n\\ é`, web: 'good-hush-$HOME-%2f%' };
    const definitions = {
      one: stdioServer(keys.one, 'a b', '$HOME'),
      web: { type: 'http', url: await startHttpServer(), headers: { Authorization: `Bearer ${keys.web}` } },
      open: { ...stdioServer('', 'it is'), env: {} },
    };
    for (const [name, definition] of Object.entries(definitions)) await engine.call('mcp.save', { name, definition });
    const agent = await model.agent({ args, mcp: Object.keys(definitions) });
    expect((await agent.idle()).limitations).toEqual([]);

    // The servers outlast the first conversation.
    const { conversation } = await agent.turn('Hello');
    await enterByHand(agent, '/clear ');
    await agent.until((view) => view.conversation !== conversation);
    const calls = Object.keys(definitions).map((server) => ({ mcp: { server, tool: 'whoami' } }));
    model.script.main.push(...calls, { run: 'env' });
    await agent.turn('Use them');
    const { body } = requestsOf(model, 'main').at(-1);
    expect(body).toContain(`key ${hex(keys.one)}, arguments a b,$HOME, 0 others`);
    expect(body).toContain(`key ${hex(keys.web)}`);
    expect(body).toContain('arguments it is, 0 others');
    expect(body).toContain('BELLOWS_SPOOL=');

    expect(body).not.toMatch(/good-hush|NODE_OPTIONS=/);
    onlyInSecretStore(engine, 'good-[h]ush');
  });
}

export function summaryGoesWithTypedMessage(start: StartScriptedCli) {
  test('a carry-over summary goes with the first message typed in the terminal, once', async () => {
    const { engine, model, agent, turn } = await withAgent(start);
    await turn('Look around.', { text: 'The very end.' });
    await engine.call('carryOver.request', { agent: agent.id });
    expect((await agent.idle()).summary).toContain('The very end.');

    for (const [index, text] of ['Typed by hand.', 'Typed again.'].entries()) {
      await enterByHand(agent, text);
      await agent.until(
        (view) => requestsOf(model, 'main')[index + 1]?.answeredAt && view.state === 'idle' && !view.summary,
      );
    }
    expect(promptsTo(model).slice(1)).toEqual([expect.stringMatching(/^Typed by hand\./), 'Typed again.']);
    const sent = requestsOf(model, 'main').at(-1).body;
    expect([sent.split(CARRIED_HEADING).length - 1, sent.includes('The very end.')]).toEqual([1, true]);
    const { entries } = await engine.call('conversation.before', { source: { agent: agent.id } });
    const said = entries.filter(({ kind }) => kind === 'user');
    expect(said).toMatchObject([{ text: 'Typed by hand.' }, { text: 'Typed again.' }]);
  });
}
