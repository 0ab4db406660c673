import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { conformance } from '../agents/conformance';
import { held, promptsTo, requestsOf, spendIsExact, withAgent } from '../agents/shared/clis';
import { startContinue } from '../support/cn';
import { startTestEngine } from '../support/test-engine';
import {
  callServers,
  clearBeside,
  failsWithReason,
  OWN_SERVER,
  resumeDeleted,
  shownKinds,
  withNeighbour,
} from './steps';

conformance('cn', startContinue, { midTurn: false });

test('an agent resumes its own conversation, not the newest, and follows /clear under a new engine', async () => {
  const scene = await withAgent(startContinue);
  const { engine, model, agent, turn } = scene;
  await turn('mine', { context: 30_000 });
  const other = await withNeighbour(scene);

  await engine.call('agents.restart', { agent: agent.id });
  const awkward = `!echo $$ $& ${'long '.repeat(200)}\\`;
  await turn(awkward, { context: 31_000 });
  expect(promptsTo(model).at(-1).replaceAll('\u200b', '')).toBe(awkward);
  expect(requestsOf(model, 'main').at(-1).body).toContain('"mine"');

  const { reply, release } = held({ text: 'Later.' });
  model.script.main.push(reply);
  await agent.send('across');
  await agent.until((view) => view.state === 'working' && view.queue.length === 0);
  await engine.restart(release, 'leave');
  await agent.idle();
  await agent.turn('/compact');
  const compacted = await agent.until((view) => view.compactions.length === 1 && view.state === 'idle');
  expect(compacted).toMatchObject({ lastReply: 'Later.', unread: false });
  expect(await shownKinds(scene)).toBe('user assistant user assistant user assistant compaction');
  await clearBeside(scene, other);
  await failsWithReason(scene);
});

test('the archive holds all that Continue needs to resume a conversation that it has deleted', async () => {
  await resumeDeleted(await withAgent(startContinue), '.continue/sessions');
});

test("MCP servers join the user's own", async () => {
  const engine = await startTestEngine();
  const model = await engine.script(startContinue);
  const file = join(engine.home, '.continue/config.yaml');
  const config = JSON.parse(readFileSync(file, 'utf8'));
  writeFileSync(file, JSON.stringify({ ...config, mcpServers: [{ name: 'own', ...OWN_SERVER }] }));
  await callServers({ engine, model }, ['--allow', '*']);
});

test('its own compaction in mid-turn is recorded once', async () => {
  const { engine, model, agent, turn } = await withAgent((home, folders) => startContinue(home, folders, 20_000));
  await turn('one', { context: 9_000 });
  const after = await turn('loop', { run: 'seq 900', text: 'word '.repeat(13_000) }, { context: 8_000 });
  expect(after).toMatchObject({ compactions: [{ trigger: 'native' }], context: { tokens: 8_000 } });
  const { entries } = await engine.call('conversation.before', { source: { agent: agent.id } });
  expect(entries.filter(({ kind }) => kind === 'user' || kind === 'compaction')).toMatchObject([
    { text: 'one' },
    { text: 'loop' },
    { cause: 'automatic' },
    { text: 'continue' },
  ]);
  await spendIsExact(model, agent);
});
