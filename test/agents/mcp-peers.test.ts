import { expect, test } from 'vitest';
import { counted } from '../../app/budget/tally';
import { calls } from '../../app/protocol/calls';
import type { Client } from '../../app/protocol/client';
import { peerCalls } from '../../app/protocol/mcp';
import { ESCAPE, startClaudeSession } from '../support/claude/session';
import { eventually } from '../support/test-engine';
import { held, promptsTo } from './shared/clis';

/** A real Claude Code named lead, which may direct others. The test makes its calls for it. */
async function withLead() {
  const { engine, model } = await startClaudeSession();
  await engine.call('settings.set', { key: 'arguments', value: model.args.join(' '), scope: { kind: 'claude' } });
  const lead = await model.agent({ name: 'lead', args: ['--model', 'opus'], mcp: ['bellows'] });
  const as = (agent: string): Client['call'] => {
    const client = engine.connect('user', agent);
    return (method, params) => client.call(method, params);
  };
  const allow = (agent: string, on = true) => engine.call('mcp.switch', { name: 'bellows', on, scope: { agent } });
  return { engine, model, lead, as, allow, ask: as('lead') };
}

test('an agent is held to its own calls, its project and plain messages', async () => {
  const { engine, model, lead, as, allow, ask } = await withLead();
  const shell = await engine.create({ name: 'sh' });
  await model.agent({ name: 'far', cwd: engine.home });

  for (const method of Object.keys(calls).filter((name) => !(name in peerCalls))) {
    await expect(ask(method, { agent: 'lead' }), method).rejects.toThrow('Only the user can do that.');
  }
  await expect(engine.call('peers.list', {})).rejects.toThrow('Only an agent');
  await expect(as('far')('peers.list', {})).rejects.toThrow('has not let far direct');
  for (const key of ['args', 'env', 'budget', 'cwd', 'account', 'resume', 'mcp']) {
    await expect(ask('peers.start', { prompt: 'x', [key]: '' })).rejects.toThrow(`Unrecognized key: "${key}"`);
  }
  for (const kind of ['shell', 'aider']) {
    await expect(ask('peers.start', { prompt: 'x', kind })).rejects.toThrow('Only the user may start');
  }
  for (const [method, more] of [
    ['peers.message', { text: 'touch x' }],
    ['peers.wait', { timeout: 0 }],
    ['peers.lastReply', {}],
    ['peers.compact', {}],
  ]) {
    await expect(ask(method, { agent: shell.id, ...more })).rejects.toThrow('only the user may use');
    await expect(ask(method, { agent: 'far', ...more })).rejects.toThrow('Your project has no agent named "far"');
  }
  const listed = await ask('peers.list', {});
  expect(listed).toMatchObject({ you: 'lead', agents: [{ name: 'lead' }], kinds: expect.arrayContaining(['codex']) });
  expect(listed.kinds).not.toContain('shell');

  await expect(ask('peers.start', { prompt: '/clear' })).rejects.toThrow('slash command');
  model.script.main.push({ approve: 'touch approved' });
  await ask('peers.start', { name: 'kid', prompt: '!touch ran' });
  const kid = await engine.call('agents.get', { agent: 'kid' });
  expect(kid).toMatchObject({ parent: lead.id, args: model.args, mcpServers: [] });
  for (const text of ['/clear', ' \n/model opus', '\x1b/exit']) {
    await expect(ask('peers.message', { agent: 'kid', text })).rejects.toThrow('slash command');
  }
  await expect(ask('peers.message', { agent: 'lead', text: 'x' })).rejects.toThrow('yourself');

  // It hears of a dialog once, cannot answer it, and then waits for the user to.
  const wait = (timeout = 60_000) => ask('peers.wait', { agent: 'kid', timeout });
  expect(await wait()).toMatchObject({ outcome: 'stuck', state: 'needs-input' });
  expect(await ask('peers.message', { agent: 'kid', text: '\x1b[201~1\r' })).toMatchObject({ queuedMessages: 1 });
  const second = wait();
  await allow('kid');
  await expect(as('kid')('peers.wait', { agent: 'lead', timeout: 1 })).rejects.toThrow('lead is waiting for you');
  await expect(ask('peers.wait', { agent: 'lead', timeout: 1 })).rejects.toThrow('yourself');
  expect(await wait(200)).toMatchObject({ outcome: 'stuck', state: 'needs-input', queuedMessages: 1 });
  const answer = held({ text: 'All done.', for: '[201~1' });
  model.script.main.push(answer.reply);
  await engine.call('terminal.input', { agent: 'kid', data: ESCAPE });
  await eventually(() => expect(promptsTo(model).at(-1)).toBe('From the agent "lead":\n\n[201~1'));
  expect(promptsTo(model)[0]).toBe('From the agent "lead":\n\n!touch ran');
  const unfinished = await wait(0);
  expect(unfinished.outcome).toBe('timeout');
  expect(unfinished).not.toHaveProperty('lastReply');
  answer.release();
  expect(await second).toMatchObject({ outcome: 'finished', lastReply: 'All done.', startedBy: 'lead' });
  expect(await ask('peers.lastReply', { agent: 'KID' })).toBe('All done.');
  await ask('peers.compact', { agent: 'kid' });
  await wait();
  expect((await engine.call('agents.get', { agent: 'kid' })).compactions).toHaveLength(1);

  await allow('lead', false);
  await expect(ask('peers.list', {})).rejects.toThrow('has not let lead direct');
});

test("a family is limited in number and depth, and is counted and held by its parent's cap", async () => {
  const { engine, model, lead, as, allow, ask } = await withLead();
  const view = (agent: string) => engine.call('agents.get', { agent });
  const finished = (agent: string) => engine.call('agents.wait', { agent, state: 'idle' });
  await lead.set('budget.tokens', '1m');
  await lead.set('mcp.maxChildren', '1');
  const together = await Promise.allSettled(['kid', 'twin'].map((name) => ask('peers.start', { name, prompt: 'Go' })));
  expect(together.map(({ status }) => status)).toEqual(['fulfilled', 'rejected']);
  await allow('kid');
  const startGrandchild = () => as('kid')('peers.start', { name: 'grandkid', prompt: 'Go' });
  await expect(startGrandchild()).rejects.toThrow('No more than 1 may run under lead');
  await lead.set('mcp.maxChildren', '5');
  await lead.set('mcp.maxDepth', '1');
  await expect(startGrandchild()).rejects.toThrow('only 1 deep under lead');
  await lead.set('mcp.maxDepth', null);
  await startGrandchild();
  await allow('grandkid');
  await expect(as('grandkid')('peers.start', { prompt: 'Go' })).rejects.toThrow('only 2 deep under lead');

  const each = counted((await finished('kid')).spend);
  await finished('grandkid');
  await engine.call('agents.archive', { agent: 'kid' });
  await expect(as('kid')('peers.list', {})).rejects.toThrow('archived');
  expect((await lead.view()).budget).toMatchObject({ scope: 'agent', used: 2 * each });

  await lead.set('budget.tokens', String(Math.round(each * 4.5)));
  model.script.main.push(...Array.from({ length: 20 }, () => ({ run: 'true' })));
  await ask('peers.message', { agent: 'grandkid', text: 'Loop' });
  await lead.until(({ state }) => state === 'over-budget');
  await eventually(async () => expect((await view('grandkid')).finishedAt).not.toBeNull());
  expect(await view('grandkid')).toMatchObject({ state: 'over-budget', budget: { scope: 'family', owner: lead.id } });
  expect((await lead.view()).budget.used).toBeLessThanOrEqual(6 * each);
  await expect(ask('peers.start', { prompt: 'Go' })).rejects.toThrow('Only the user can raise');
  await expect(ask('peers.compact', { agent: 'grandkid' })).rejects.toThrow('Only the user can raise');

  model.script.main.length = 0;
  await engine.call('budget.raise', { agent: 'lead', limit: '1m' });
  await finished('grandkid');
  expect(promptsTo(model).at(-1)).toBe('Continue.');
});
