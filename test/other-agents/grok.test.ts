import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { stringify } from 'smol-toml';
import { expect, test } from 'vitest';
import { conformance } from '../agents/conformance';
import { held, requestsOf, spendIsExact, withAgent } from '../agents/shared/clis';
import { startGrok } from '../support/grok';
import { startTestEngine } from '../support/test-engine';
import { callServers, failsWithReason, OWN_SERVER, resumeDeleted, withNeighbour } from './steps';

conformance('grok', startGrok, { bulk: 'word '.repeat(6000), refuse: '\x03', interrupt: ['\x03'] });

test('two agents in one folder keep their own meters, through a subagent, /new and a new engine', async () => {
  const scene = await withAgent(startGrok);
  const { engine, model, agent, turn } = scene;
  const { reply, release } = held({ context: 30_000 });
  model.script.main.push({ spawn: 'Look around.', context: 25_000 }, { context: 7_000 }, reply);
  await agent.send('one');
  await agent.shows('Yes, send once');
  await agent.keys('2');
  const first = await agent.until((view) => view.spend.output === 400);
  expect(first).toMatchObject({ state: 'working', context: { tokens: 25_000 } });
  release();
  expect(await agent.idle()).toMatchObject({ conversation: first.conversation, context: { tokens: 30_000 } });
  const other = await withNeighbour(scene);

  await engine.restart(undefined, 'leave');
  await agent.shows('❯ one');
  await agent.keys('\x1b[200~/new \x1b[201~\r');
  await agent.until((view) => view.conversation !== first.conversation && view.context === null);
  expect((await turn('three', { context: 20_000 })).context).toMatchObject({ tokens: 20_000, window: 500_000 });
  expect((await other.view()).context.tokens).toBe(50_000);
  await spendIsExact(model, agent, other);
  expect((await agent.view()).limitations).toEqual([]);
  await engine.call('compaction.request', { agent: agent.id });
  const compacted = await agent.until((view) => view.compactions.length === 1 && view.state === 'idle');
  expect(compacted.limitations).toEqual([expect.stringContaining('lower bound')]);
  await failsWithReason(scene);
});

test('the interrupt at a cap keeps a draft', async () => {
  const { model, agent } = await withAgent(startGrok);
  const { reply, release } = held({ run: 'sleep 60', context: 40_000 });
  await agent.set('budget.tokens', '1000');
  model.script.main.push(reply);
  await agent.send('loop');
  await agent.until(() => requestsOf(model, 'main').length === 1);
  await agent.keys('my draft');
  await agent.shows('my draft');
  release();
  await agent.shows(/Turn cancelled.*❯ my draft/s);
});

test('the archive holds all that Grok needs to resume a conversation that it has deleted', async () => {
  await resumeDeleted(await withAgent(startGrok), '.grok/sessions');
});

test("MCP servers join the user's own", async () => {
  const engine = await startTestEngine();
  const model = await engine.script(startGrok);
  const own = { mcp_servers: { own: OWN_SERVER }, shell_environment_policy: { exclude: ['PRIVATE_*'] } };
  appendFileSync(join(engine.home, '.grok', 'config.toml'), `\n${stringify(own)}`);
  await callServers({ engine, model }, ['--always-approve'], { PRIVATE_ONE: 'x', SHARED_TOKEN: 'x' });
  const { body } = requestsOf(model, 'main').at(-1);
  expect(body.match(/(PRIVATE_ONE|SHARED_TOKEN)=/g)).toEqual(['SHARED_TOKEN=']);
});
