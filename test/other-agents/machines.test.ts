import { spawn } from 'node:child_process';
import { appendFileSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { conformance } from '../agents/conformance';
import { startClaude, subscription } from '../support/claude';
import { addClaudeImage, addSshMachine } from '../support/machines';
import { hasPodman } from '../support/podman';
import { hasSsh } from '../support/ssh-server';
import { eventually, startTestEngine } from '../support/test-engine';

describe.runIf(hasSsh)('with sshd', () => {
  const add = (engine) => addSshMachine(engine).then(() => 'far');
  conformance('claude', startClaude, { on: { name: 'over SSH', add } });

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

describe.runIf(hasPodman)('with Podman', () => {
  conformance('claude', startClaude, { on: { name: 'in a container', add: addClaudeImage } });
});

test.runIf(hasSsh)(
  "over SSH, the machine's login has plan meters of its own, and a pasted file is stored there",
  async () => {
    const engine = await startTestEngine();
    const model = await engine.script(startClaude);
    await addSshMachine(engine);
    const agent = await model.agent({ machine: 'far', env: subscription(model) });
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
