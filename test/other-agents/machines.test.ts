import { spawn } from 'node:child_process';
import { appendFileSync, copyFileSync, existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { conformance } from '../agents/conformance';
import { startClaude, subscription } from '../support/claude';
import { startCodex } from '../support/codex';
import { signInToPlan } from '../support/codex/plan-server';
import { addClaudeImage, addPodman, addSshMachine } from '../support/machines';
import { startOpenCode } from '../support/opencode';
import { hasPodman, IMAGE, RUN_OPTIONS } from '../support/podman';
import { makeRepository } from '../support/repository';
import { hasSsh } from '../support/ssh-server';
import { eventually, startTestEngine } from '../support/test-engine';
import { otherClis } from '../support/throwaway-home';

async function inWorktree(start, add) {
  const engine = await startTestEngine();
  makeRepository(engine.home, engine.project, { 'a.txt': 'one\n' });
  appendFileSync(join(engine.project, '.git', 'config'), '[user]\nname = A\nemail = a@example.com\n');
  const model = await engine.script(start);
  const { id, turn, until } = await model.agent({ machine: await add(engine), worktree: true });
  const changed = async (scope) =>
    (await engine.call('git.changes', { agent: id, scope })).list.map(({ path }) => path);
  for (const name of ['b.txt', 'c.txt']) {
    await changed('base');
    model.script.main.push({ run: `echo two > ${name}` }, {});
    await turn(`Add ${name}`);
    expect(await changed('turn')).toEqual([name]);
  }
  await until(({ worktree }) => worktree.added === 2);
  await engine.call('git.commit', { agent: id, message: 'Add two' });
  await engine.call('git.merge', { agent: id });
  expect(readFileSync(join(engine.project, 'c.txt'), 'utf8')).toBe('two\n');
  await engine.call('git.remove', { agent: id, lose: [] });
  expect((await engine.call('workspace.watch', {})).problems).toEqual([]);
}

describe.runIf(hasSsh)('with sshd', () => {
  const add = (engine) => addSshMachine(engine).then(() => 'far');
  conformance('codex', startCodex, { on: { name: 'over SSH', add } });
  test.each([startClaude, startCodex])('a worktree and its changes, for CLI %#', (start) => inWorktree(start, add));

  test('Codex is asked there for the plan of an account there', async () => {
    const engine = await startTestEngine();
    await add(engine);
    const { id, folder } = await engine.call('accounts.add', { kind: 'codex', name: 'work', machine: 'far' });
    const week = { minutes: 10_080, usedPercent: 55, resetsAt: Math.floor(Date.now() / 1000) * 1000 + 86_400_000 };
    engine.own(await signInToPlan(folder, [week]));
    await engine.call('accounts.login', { account: 'work', kind: 'codex', args: ['status'] });
    await eventually(async () => {
      const account = (await engine.call('accounts.list', {})).find((each) => each.id === id);
      expect(account.windows).toMatchObject([{ minutes: 10_080, usedPercent: 55 }]);
    });
  });

  test("a project's daily budget counts its own machine's agents, and its tasks wherever they run", async () => {
    const engine = await startTestEngine();
    makeRepository(engine.home, engine.project, { 'a.txt': 'one\n' });
    const model = await engine.script(startCodex);
    await add(engine);
    const scope = { project: engine.project };
    await engine.call('settings.set', { key: 'budget.dailyTokens', value: '9m', scope });
    const [near, far] = [await model.agent(), await model.agent({ machine: 'far' })];
    expect((await far.turn('Hello')).caps).toEqual([]);
    expect((await near.idle()).caps).toMatchObject([{ scope: 'project', used: 0 }]);

    await engine.call('settings.set', { key: 'tasks.machines', value: 'far=1', scope });
    await engine.call('tasks.add', { cwd: engine.project, kinds: ['codex'], prompt: 'spread' });
    await near.until(({ caps }) => caps[0].used > 0);
  });

  // It is here because it waits out both ends' real time limits.
  test('a link that goes silent is given up at both ends, and holds up no agent', async () => {
    const engine = await startTestEngine();
    const server = await addSshMachine(engine);
    const keys = join(engine.home, 'keys');
    const keyAgent = spawn('ssh-agent', ['-D', '-a', keys], { env: { PATH: process.env.PATH }, stdio: 'ignore' });
    onTestFinished(() => void keyAgent.kill());
    await eventually(() => expect(existsSync(keys)).toBe(true));
    const config = join(engine.home, 'forwarding');
    writeFileSync(config, `IdentityAgent ${keys}\nForwardAgent yes\nInclude ${server.config}\n`);
    await engine.call('machines.add', { name: 'keyed', route: { type: 'ssh', host: 'far', config } });
    const agent = await engine.create({ machine: 'keyed' });
    await agent.keys('until [ -e go ]; do sleep 0.1; done; seq 3000000; touch flooded\r');
    await agent.shows('flooded');

    server.freeze();
    server.refuse();
    appendFileSync(join(engine.project, 'go'), '');
    await agent.until((view) => view.disconnected, 60_000);
    await eventually(() => expect(existsSync(join(engine.project, 'flooded'))).toBe(true), 80_000);
    await server.mend();
    await engine.call('machines.connect', { machine: 'keyed' });
    await agent.until((view) => !view.disconnected);
    await agent.keys('ssh-add -l\r');
    await agent.shows(/3000000.*The agent has no identities/s);
  }, 200_000);
});

test.runIf(hasPodman)('a worktree and its changes, in a container', () => inWorktree(startClaude, addClaudeImage));

test.runIf(hasPodman)("OpenCode's own login works in a container, which sees no other program's data", async () => {
  const engine = await startTestEngine();
  const data = join(engine.home, '.local', 'share');
  mkdirSync(join(data, 'containers', 'podman', 'machine'), { recursive: true });
  const model = await engine.script(startOpenCode);
  copyFileSync(join(engine.home, '.config', 'opencode', 'opencode.json'), join(engine.project, 'opencode.json'));
  addPodman(engine, { opencode: join(otherClis, 'opencode') });
  const route = { type: 'image', engine: 'podman', image: IMAGE, options: [...RUN_OPTIONS, '--network', 'host'] };
  await engine.call('machines.add', { name: 'box', route });
  const agent = await model.agent({ machine: 'box' });
  model.script.main.push({ run: `ls ${data} >seen` }, {});
  await agent.turn('Look around.');
  expect(readFileSync(join(engine.project, 'seen'), 'utf8')).toMatch(/^opencode\n(opentui\n)?$/);
  expect(existsSync(join(data, 'opencode', 'opencode.db'))).toBe(true);
});

test.runIf(hasSsh)(
  "over SSH, the machine's login has plan meters of its own, our MCP server is left out, and a pasted file is stored there",
  async () => {
    const engine = await startTestEngine();
    const model = await engine.script(startClaude);
    await addSshMachine(engine);
    const agent = await model.agent({ machine: 'far', env: subscription(model), mcp: ['bellows'] });
    expect((await agent.idle()).limitations).toEqual([expect.stringContaining('own MCP server does not run on far')]);
    model.script.main.push({ plan: [{ minutes: 300, usedPercent: 42, resetsAt: Date.now() + 3_600_000 }] });
    const { account } = await agent.turn('Hello');
    await eventually(async () => {
      const metered = (await engine.call('accounts.list', {})).filter(({ windows }) => windows.length > 0);
      expect(metered).toMatchObject([{ id: account, machine: 'far', windows: [{ usedPercent: 42 }] }]);
    });
    const path = await engine.call('terminal.storeFile', { agent: agent.id, name: 'a.png', base64: 'AP8=' });
    expect(path).toContain('/.bellows/');
    expect([...readFileSync(path)]).toEqual([0, 255]);
  },
);
