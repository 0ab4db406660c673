import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { conformance } from '../agents/conformance';
import { held, promptsTo, requestsOf, spendIsExact, withAgent } from '../agents/shared/clis';
import { READ, startCopilot } from '../support/copilot';
import { stdioServer } from '../support/mcp';
import { eventually, startTestEngine } from '../support/test-engine';
import { tmuxScreens } from '../support/tmux-screens';
import { managedServers, summaryGoesWithTypedMessage } from './injected';
import { approveThenFail, finishUnwatched, onlyInSecretStore } from './steps';

conformance('copilot', startCopilot, { interrupt: ['\x03'], compactsInBackground: true });
managedServers(startCopilot, ['--allow-all-tools']);
summaryGoesWithTypedMessage(startCopilot);

test("an MCP server's secret is left in no file when Copilot fails to start, or is stopped first", async () => {
  const engine = await startTestEngine();
  const { kind, args, env } = await engine.script(startCopilot);
  await engine.call('mcp.save', { name: 'keyed', definition: stdioServer('good-brief') });
  const create = (...more) =>
    engine.call('agents.create', { kind, cwd: engine.project, args: [...args, ...more], env, mcp: ['keyed'] });

  const failing = await create('--no-such-option');
  await engine.call('agents.wait', { agent: failing.id, state: 'exited' });
  onlyInSecretStore(engine, 'good-[b]rief');
  await engine.call('agents.stop', { agent: (await create()).id });
  onlyInSecretStore(engine, 'good-[b]rief');
});

test('two agents in one folder keep their own meters, through /new and a new engine', async () => {
  const scene = await withAgent(startCopilot);
  const { engine, model, agent, turn } = scene;
  const other = await model.agent({ args: ['--log-level', 'none'] });
  const first = await turn('!touch ran', { context: 30_000 });
  model.script.main.push({ context: 50_000 });
  await other.turn('/nothing of its own');
  expect(promptsTo(model)).toEqual(['\u200b!touch ran', '/nothing of its own']);
  expect(existsSync(join(engine.project, 'ran'))).toBe(false);

  await agent.keys('\x1b[200~/new \x1b[201~\r');
  await agent.until((view) => view.conversation !== first.conversation && view.context === null);
  await agent.keys('\x1b[D');
  await agent.shows('use sidebar');
  await finishUnwatched(scene);
  expect((await other.view()).context.tokens).toBe(50_000);
  await approveThenFail(scene, 'Run command: touch approved');
  await spendIsExact(model, agent, other);
});

test('a cap interrupts a read and keeps a draft, refuses a prompt typed in the pane, and stops a turn with no engine running', async () => {
  const { engine, model, agent } = await withAgent(startCopilot);
  const capped = held({ run: READ, context: 40_000 });
  await agent.set('budget.tokens', '1000');
  model.script.main.push(capped.reply, held().reply);
  await agent.send('loop');
  await agent.until(() => requestsOf(model, 'main').length === 1);
  await agent.keys('my draft');
  await agent.shows('my draft');
  capped.release();
  await agent.until((view) => view.state === 'over-budget' && view.finishedAt);
  await agent.shows('Operation cancelled');
  await agent.keys('\r');
  await agent.until((view) => view.queue[0]?.text === 'my draft');
  expect(promptsTo(model)).not.toContain('my draft');

  const unwatched = held({ run: 'echo step' });
  model.script.main.splice(0, 1, unwatched.reply);
  await agent.set('budget.tokens', '1m');
  await agent.until(() => promptsTo(model).includes('my draft'));
  await engine.restart(async () => {
    unwatched.release();
    await eventually(() => expect(tmuxScreens(engine)).toContain('This agent has a budget'));
  }, 'leave');
  await agent.idle();
  expect(promptsTo(model).filter((prompt) => prompt === 'my draft')).toHaveLength(1);
});
