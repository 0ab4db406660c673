import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { conformance } from '../agents/conformance';
import { held, promptsTo, requestsOf, spendIsExact, withAgent } from '../agents/shared/clis';
import { startCline } from '../support/cline';
import { eventually, startTestEngine } from '../support/test-engine';
import {
  callServers,
  clearBeside,
  failsWithReason,
  OWN_SERVER,
  resumeDeleted,
  shownKinds,
  withNeighbour,
} from './steps';

conformance('cline', startCline, { midTurn: false });

test('two agents in one folder keep their own meters, through a subagent, a new engine and /clear', async () => {
  const scene = await withAgent(startCline);
  const { engine, model, agent, turn } = scene;
  const long = `!echo${'\nand more'.repeat(30)}`;
  await turn(long, { spawn: 'Look around.', context: 25_000 }, { context: 7_000 }, { context: 30_000 });
  expect(promptsTo(model).slice(0, 2)).toEqual([long, 'Look around.']);
  const other = await withNeighbour(scene);

  const { reply, release } = held({ text: 'Later.', context: 31_000 });
  model.script.main.push(reply);
  await agent.send('across');
  await agent.until(() => requestsOf(model, 'main').length === 5);
  await engine.restart(release, 'leave');
  expect(await agent.idle()).toMatchObject({ lastReply: 'Later.', context: { tokens: 31_000 } });
  expect(await shownKinds(scene)).toBe('user tool-call tool-result assistant user assistant');
  await clearBeside(scene, other);
  await failsWithReason(scene);
});

test('where the preload script cannot act, replies still count and the pane says that spend is a lower bound', async () => {
  const { engine, model, agent, turn } = await withAgent(startCline);
  expect((await turn('one')).limitations).toEqual([]);
  const script = join(engine.home, 'first.cjs');
  writeFileSync(script, 'delete process.env.BELLOWS_PRELOAD;');
  const unmetered = await model.agent({ env: { BUN_OPTIONS: `--preload ${script}` } });
  const { spend, limitations } = await unmetered.turn('two');
  // A quarter of the output is reasoning.
  expect(spend).toEqual({ ...(await agent.view()).spend, output: 150 });
  expect(limitations).toEqual([expect.stringContaining('lower bound')]);
});

test('the archive holds all that Cline needs to resume a conversation that it has deleted', async () => {
  await resumeDeleted(await withAgent(startCline), '.cline/data/sessions', '.cline/data/db');
});

test("MCP servers join the user's own, and a change to those is saved without ours", async () => {
  const engine = await startTestEngine();
  const model = await engine.script(startCline);
  const file = join(engine.home, '.cline/data/settings/cline_mcp_settings.json');
  writeFileSync(file, JSON.stringify({ mcpServers: { own: OWN_SERVER } }));
  const agent = await callServers({ engine, model });

  await agent.keys('/mcp ');
  await agent.shows('❯ /mcp');
  await agent.keys('\r');
  await agent.shows('MCP Servers');
  // The first is one of ours, and the second the user's.
  await agent.keys(' ');
  await agent.shows('○ nea');
  await agent.keys('\x1b[B');
  await agent.shows('▸ ● ow');
  await agent.keys(' ');
  await agent.shows(/○ nea.*○ ow/s);
  expect(JSON.parse(readFileSync(file, 'utf8'))).toEqual({ mcpServers: { own: { ...OWN_SERVER, disabled: true } } });
});

test('a permission and the palette hold a message back, and a change of mode loses nothing', async () => {
  const { engine, model, agent, turn } = await withAgent(startCline);
  const careful = await model.agent({ args: ['--auto-approve', 'false'] });
  model.script.main.push({ run: 'echo step' });
  await careful.send('ask');
  await careful.until((view) => view.state === 'needs-input');
  await engine.call('agents.stop', { agent: careful.id });

  await turn('one', { context: 30_000 });
  await agent.keys('\t');
  await agent.shows('Plan something');
  await agent.keys('\x10');
  await agent.shows('Command Palette');
  const covered = 'A dialog or another view covers the input box.';
  await agent.send('two');
  await agent.until((view) => view.queueWaits === covered);
  model.script.main.push({ context: 32_000 });
  await agent.keys('\x1b');
  await agent.shows(/^(?!.*Command Palette)/s);
  // The box gets the focus back only from a click, and misses one that comes as the palette closes.
  const row = (await agent.screen()).split('\n').findIndex((text) => text.includes('Plan something')) + 1;
  await eventually(async () => {
    if ((await agent.view()).queueWaits === covered) await agent.keys(`\x1b[<0;9;${row}M\x1b[<0;9;${row}m`);
    expect(promptsTo(model).at(-1)).toMatch(/two$/);
  });
  expect((await agent.idle()).context.tokens).toBe(32_000);
  await spendIsExact(model, agent, careful);
});
