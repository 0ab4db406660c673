import { chmodSync, existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { held, startClaudeSession, writeJson } from '../support/claude/session';
import { eventually } from '../support/test-engine';
import { pinnedClis } from '../support/throwaway-home';

const onStop = (command: string) => ({ Stop: [{ hooks: [{ type: 'command', command }] }] });

test("F1: the user's hooks and status line still run, and their files stay as they were", async () => {
  const { engine, model, reply, userSettings } = await startClaudeSession({
    hooks: onStop('touch "$HOME/user-hook"'),
    statusLine: { type: 'command', command: `grep -o 'total_input_tokens":[0-9]*' | sed 's/.*:/mine /'`, padding: 6 },
  });
  const passed = join(engine.project, 'passed.json');
  writeJson(passed, { hooks: onStop('touch "$HOME/passed-hook"') });
  const files = () => [userSettings, passed].map((path) => readFileSync(path, 'utf8'));
  const before = files();

  const agent = await model.agent({ args: ['--settings', 'passed.json'] });
  reply({ context: 41_234 });
  expect((await agent.turn('hello')).context).toMatchObject({ tokens: 41_234, window: 1_000_000 });

  await agent.shows(/^ {8}mine 41234/m);
  expect(['user-hook', 'passed-hook'].map((name) => existsSync(join(engine.home, name)))).toEqual([true, true]);
  expect(files()).toEqual(before);
});

test("the user's own opt-outs and window decide, and compacting by hand still works", async () => {
  const { engine, model, reply } = await startClaudeSession({ idleCompaction: false, autoCompactWindow: 400_000 });
  const optedOut = await model.agent({ env: { DISABLE_AUTO_COMPACT: '1' } });
  const roomy = await model.agent();

  reply({ context: 180_000 });
  const off = await optedOut.turn('grow');
  expect(off.outlook).toEqual({ kind: 'none', reason: expect.stringContaining('DISABLE_AUTO_COMPACT') });

  reply({ context: 180_000, run: 'true' }, { context: 190_000 });
  const view = await roomy.turn('grow');
  expect(view.threshold).toMatchObject({ value: 367_000, source: 'cli', origin: 'autoCompactWindow' });
  expect(view.outlook).toEqual({ kind: 'none', reason: expect.stringContaining('idleCompaction') });
  expect(model.requests.filter(({ kind }) => kind === 'compaction')).toEqual([]);

  await engine.call('compaction.request', { agent: optedOut.id });
  expect((await optedOut.until((now) => now.compactions.length > 0)).compactions).toMatchObject([
    { trigger: 'manual' },
  ]);
});

test('with hooks disabled it says what is lost, and still follows turns, dialogs and compaction', async () => {
  const { model, reply } = await startClaudeSession({ disableAllHooks: true });
  const agent = await model.agent();

  reply({ context: 157_000, text: 'Grown.' });
  await agent.send('grow');
  const view = await agent.until((now) => now.compactions.length > 0 && now.state === 'idle');
  expect(view).toMatchObject({ lastReply: 'Grown.', compactions: [{ trigger: 'threshold' }] });
  expect(view.limitations).toEqual([expect.stringContaining('disableAllHooks')]);

  reply({ status: 500 }, { approve: 'npm install' });
  await agent.send('fail');
  await agent.until((now) => now.state === 'failed' && now.detail?.includes('500'));
  await agent.send('install');
  await agent.until((now) => now.state === 'needs-input' && now.detail === 'Wants to run npm install');
});

test('behind a wrapper and with no status reports, it follows its own CLI and not one that the agent starts', async () => {
  const { engine, model, reply } = await startClaudeSession();
  const cli = join(pinnedClis, 'claude');
  const wrapper = join(engine.home, 'claude');
  writeFileSync(wrapper, `#!/bin/sh\n'${cli}' "$@"\nexit $?\n`);
  chmodSync(wrapper, 0o755);
  const env = { PATH: `${engine.home}:/usr/bin:/bin`, CLAUDE_CODE_DISABLE_TERMINAL_TITLE: '1' };
  const agent = await model.agent({ env });
  const { conversation } = await agent.idle();

  const afterInner = held();
  reply(
    { run: 'claude -p inner', context: 30_000 },
    { context: 120_000 },
    { ...afterInner, approve: 'make', context: 31_000 },
  );
  await agent.send('outer');
  await eventually(() => expect(model.script.main).toEqual([]));
  expect(model.requests.map(({ prompt }) => prompt)).toContain('inner');
  expect(await agent.view()).toMatchObject({ state: 'working', conversation, context: { tokens: 30_000 } });

  afterInner.release();
  await agent.until((now) => now.state === 'needs-input' && now.detail === 'Wants to run make');
});

test('a message waits for the first-run dialog, and is then delivered once', async () => {
  const { engine, model, prompts } = await startClaudeSession();
  const cwd = join(engine.home, 'untrusted');
  mkdirSync(cwd);
  const agent = await model.agent({ cwd, prompt: 'first words' });

  const view = await agent.until((now) => now.state === 'needs-input');
  expect(view.queue).toMatchObject([{ status: 'queued' }]);
  await agent.shows(/❯.*No/);
  // The dialog guards against keys in its first moments by starting over, so answer until it takes the answer.
  await vi.waitFor(
    async () => {
      const screen = await agent.screen();
      if (screen.includes('No, exit')) await agent.keys(/❯.*Yes/.test(screen) ? '\r' : '\x1b[B');
      expect(screen).not.toContain('No, exit');
    },
    { interval: 500, timeout: 30_000 },
  );

  await agent.idle();
  expect(prompts()).toEqual(['first words']);
});
