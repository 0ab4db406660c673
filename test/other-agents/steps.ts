import { execFileSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { held, requestsOf, spendIsExact, type withAgent } from '../agents/shared/clis';
import { hex, startHttpServer, stdioServer } from '../support/mcp';
import { filesHolding } from '../support/search-files';
import { eventually } from '../support/test-engine';
import { tmuxScreens } from '../support/tmux-screens';

type Scene = Awaited<ReturnType<typeof withAgent>>;

/** A turn that ends while no engine runs is all there for the next one. Its prompt is a word that may end a CLI. */
export async function finishUnwatched({ engine, model, agent }: Scene) {
  const { conversation } = await agent.view();
  const asked = requestsOf(model, 'main').length;
  const { reply, release } = held({ context: 20_000, text: 'Meanwhile.' });
  model.script.main.push(reply);
  await agent.send('exit');
  await agent.until(() => requestsOf(model, 'main').length > asked);
  await engine.restart(async () => {
    release();
    await eventually(() => expect(tmuxScreens(engine)).toContain('Meanwhile.'));
  }, 'leave');
  expect(await agent.idle()).toMatchObject({
    conversation,
    lastReply: 'Meanwhile.',
    context: { tokens: 20_000, window: 1_000_000 },
  });
}

/** A permission says what it `asks`, and a failure after it says why. */
export async function approveThenFail({ model, agent }: Scene, asks: string) {
  model.script.main.push({ approve: 'touch approved' });
  await agent.send('ask');
  await agent.until((view) => view.state === 'needs-input' && view.detail === asks);
  await failsWithReason({ model, agent }, () => agent.keys('\r'));
}

/** The request that `act` causes fails, and the agent says why. */
export async function failsWithReason({ model, agent }, act = () => agent.send('fails')) {
  model.script.main.push({ status: 400 });
  await act();
  expect((await agent.until((view) => view.state === 'failed')).detail).toContain('Scripted failure');
}

/** The kinds of entry in the conversation view, as one line. */
export async function shownKinds({ engine, agent }: Scene) {
  const { entries } = await engine.call('conversation.before', { source: { agent: agent.id } });
  return entries.map(({ kind }) => kind).join(' ');
}

/** A second agent in the same folder, which has had one turn of 50K. */
export async function withNeighbour({ model }: Scene, text = 'theirs') {
  const other = await model.agent();
  model.script.main.push({ context: 50_000 });
  await other.turn(text);
  return other;
}

/** After /clear the meter follows the new conversation, the neighbour keeps its own, and no spend is lost. */
export async function clearBeside({ model, agent, turn }: Scene, neighbour) {
  const { conversation } = await agent.view();
  await agent.turn('/clear');
  const cleared = await turn('anew', { context: 20_000 });
  expect(cleared.conversation).not.toBe(conversation);
  expect([cleared.context.tokens, (await neighbour.view()).context.tokens]).toEqual([20_000, 50_000]);
  await spendIsExact(model, agent, neighbour);
}

/** An archived conversation resumes though the CLI has lost `folders`, below the home, and is no new spend. */
export async function resumeDeleted({ engine, model, agent, turn }: Scene, ...folders: string[]) {
  await turn('Remember the heron.', { context: 20_000 });
  await engine.call('carryOver.request', { agent: agent.id });
  await engine.call('agents.stop', { agent: agent.id });
  for (const folder of folders) rmSync(join(engine.home, folder), { recursive: true });

  const [{ id }] = await engine.call('archive.search', { query: 'heron' });
  const resumed = await engine.call('archive.resume', { id });
  await engine.call('messages.send', { agent: resumed.id, text: 'Which bird?' });
  await engine.call('agents.wait', { agent: resumed.id, state: 'idle', timeout: 30_000 });
  expect(requestsOf(model, 'main').at(-1).body).toMatch(/Remember the heron.*Which bird/s);
  const { entries } = await engine.call('conversation.before', { source: { agent: resumed.id } });
  expect(entries.flatMap(({ kind, text }) => (kind === 'user' ? text : []))).toEqual([
    'Remember the heron.',
    'Which bird?',
  ]);
}

const withTool = (TOOL: string, key: string) => ({ ...stdioServer(key), env: { API_KEY: key, TOOL } });

/** For the CLI's own config, under the name `own`. */
export const OWN_SERVER = withTool('own_tool', 'good-own');

/** A new agent calls a stdio and an HTTP server from Bellows, and `OWN_SERVER`. No file or shell gets our keys. */
export async function callServers({ engine, model }, args: string[] = [], env = {}) {
  const keys = { near: 'good-near-"\\$&', web: 'good-web: #"', own: 'good-own' };
  const web = { type: 'http', url: await startHttpServer(), headers: { Authorization: `Bearer ${keys.web}` } };
  await engine.call('mcp.save', { name: 'web', definition: web });
  await engine.call('mcp.save', { name: 'near', definition: withTool('near_tool', keys.near) });
  const agent = await model.agent({ mcp: ['web', 'near'], args, env });
  const tools = { near: 'near_tool', web: 'whoami', own: 'own_tool' };
  // A CLI takes prompts while its servers are still starting.
  await eventually(async () => {
    model.script.main.push(...Object.entries(tools).map(([server, tool]) => ({ mcp: { server, tool } })));
    await agent.turn('Who are they?');
    for (const key of Object.values(keys)) expect(requestsOf(model, 'main').at(-1).body).toContain(hex(key));
  });
  model.script.main.push({ run: 'env' });
  await agent.turn('What do commands get?');
  expect(requestsOf(model, 'main').at(-1).body).toContain('BELLOWS_SPOOL=');
  expect(requestsOf(model, 'main').at(-1).body).not.toMatch(/good-(near|web)/);
  onlyInSecretStore(engine, 'good-(near|web)');
  return agent;
}

/** No command line, and no other file below the home, has a match of `pattern`. */
export function onlyInSecretStore(engine, pattern: string) {
  expect(execFileSync('ps', ['-ww', '-eo', 'args'], { encoding: 'utf8' })).not.toMatch(new RegExp(pattern));
  expect(filesHolding(engine.home, pattern)).toEqual([join(engine.dataFolder, 'secrets.json')]);
}
