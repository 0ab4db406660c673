import { appendFileSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'smol-toml';
import { expect, test } from 'vitest';
import { askAppServer } from '../../main/agents/codex/app-server';
import { paste } from '../../main/agents/shared/screen/paste';
import { LocalMachine } from '../../main/machines/local';
import { startCodex } from '../support/codex';
import { startTestEngine } from '../support/test-engine';
import { pinnedClis } from '../support/throwaway-home';

async function setUp(ownConfig: (home: string) => string = () => '') {
  const engine = await startTestEngine();
  const model = await engine.script(startCodex);
  const config = join(model.env.CODEX_HOME, 'config.toml');
  writeFileSync(config, `${ownConfig(engine.home)}\n${readFileSync(config)}`);
  const prompts = () => model.requests.filter(({ kind }) => kind === 'main').map(({ prompt }) => prompt);
  return { engine, model, config, prompts };
}

test("F1: the user's hooks, notify program and limit stay in force, and their files stay as they were", async () => {
  const { engine, model, config } = await setUp(
    (home) => `notify = ["sh", "-c", "echo notify >> ${home}/ran"]\nmodel_auto_compact_token_limit = 60000`,
  );
  const { home, project: cwd } = engine;
  const hooksFile = join(model.env.CODEX_HOME, 'hooks.json');
  const hooks = JSON.stringify({
    hooks: { SessionStart: [{ hooks: [{ type: 'command', command: `echo hook >> ${home}/ran` }] }] },
  });
  writeFileSync(hooksFile, hooks);
  const env = { HOME: home, PATH: process.env.PATH ?? '' };
  const question = { file: join(pinnedClis, 'codex'), args: [], method: 'hooks/list', params: { cwds: [cwd] } };
  const answer = await askAppServer({ machine: new LocalMachine(env), cwd, env }, question);
  const [{ key, currentHash }] = (answer as { result: { data: { hooks: Record<string, string>[] }[] } }).result.data[0]
    .hooks;
  appendFileSync(config, `\n[hooks.state."${key}"]\ntrusted_hash = "${currentHash}"\n`);
  const before = readFileSync(config, 'utf8');

  model.script.main.push({ approve: 'touch made', context: 65_000 }, { context: 20_000 });
  const agent = await model.agent({ prompt: 'Make a file' });
  const asking = await agent.until((now) => now.detail === 'Wants to run touch made' && now.context);
  expect(asking).toMatchObject({
    state: 'needs-input',
    context: { tokens: 65_000 },
    threshold: { value: 60_000, source: 'cli', origin: 'model_auto_compact_token_limit' },
  });
  await agent.shows('Yes, proceed');
  await agent.keys('y');
  const { compactions } = await agent.until((now) => now.state === 'idle' && now.context?.tokens === 20_000);
  expect(compactions).toMatchObject([{ trigger: 'native', before: 65_000 }]);

  await expect.poll(() => readFileSync(join(home, 'ran'), 'utf8')).toMatch(/hook\n.*notify\n/s);
  expect(readFileSync(hooksFile, 'utf8')).toBe(hooks);
  // Codex keeps notes of its own under [tui].
  expect({ ...parse(readFileSync(config, 'utf8')), tui: null }).toEqual({ ...parse(before), tui: null });
});

test('with hooks off it says what is lost, and still measures and compacts', async () => {
  const { engine, model } = await setUp();
  await engine.set('compaction.notice', '1s');
  model.script.main.push({ context: 157_000 });
  const agent = await model.agent({ args: ['--disable', 'hooks'], prompt: 'Go' });

  const view = await agent.until((now) => now.compactions.length > 0 && now.state === 'idle');
  expect(view.limitations).toEqual([expect.stringMatching(/^Hooks are turned off/)]);
  expect(view.compactions).toMatchObject([{ trigger: 'threshold', before: 157_000, after: view.context?.tokens }]);
  expect(view.context).toMatchObject({ estimated: true });
  await expect.poll(() => engine.notices.map(({ kind }) => kind)).toEqual(['finished']);
});

test('a queued message waits for the trust dialog and for the /status panel', async () => {
  const { engine, model, prompts } = await setUp();
  const cwd = join(engine.home, 'unknown');
  mkdirSync(join(cwd, '.git'), { recursive: true });
  writeFileSync(join(cwd, '.git', 'HEAD'), 'ref: refs/heads/main\n');
  model.script.main.push({ context: 87_000 });
  const agent = await model.agent({ cwd, prompt: 'After trust' });
  await agent.shows('Trust and continue');
  expect((await agent.until((now) => now.state === 'needs-input')).queue).toMatchObject([{ status: 'queued' }]);
  await agent.keys('\r');
  expect((await agent.idle()).context).toMatchObject({ tokens: 87_000, window: 258_400 });

  await agent.keys(`${paste('/status ')}\t`);
  await agent.shows('87K used / 258K');
  await agent.send('After status');
  await agent.until((now) => now.queueWaits?.includes('covers the input box'));
  expect(prompts()).toEqual(['After trust']);
  await agent.keys('\x1b');
  await agent.idle();
  expect(prompts()).toEqual(['After trust', 'After status']);
});

test('awkward messages arrive whole, and compaction fires, at 40×10 in vim mode with a status line', async () => {
  const { engine, model, prompts } = await setUp(
    () => 'tui = { vim_mode_default = true, status_line = ["context-used", "model", "current-dir"] }',
  );
  await engine.set('compaction.notice', '0');
  writeFileSync(join(engine.project, 'notes.md'), '');
  const messages = [
    '!touch ran',
    'one\n\n\ttwo, with $imagegen',
    'Read @notes.md',
    `!${'A long line. '.repeat(900)}End`,
  ];
  model.script.main.push({}, {}, {}, { context: 157_000 });
  const agent = await model.agent();
  await engine.call('terminal.resize', { agent: agent.id, cols: 40, rows: 10 });
  await agent.shows(/NORMAL|INSERT/);
  for (const message of messages) await agent.send(message);

  const view = await agent.until((now) => now.compactions.length > 0 && now.state === 'idle');
  expect(prompts().map((prompt) => prompt.trim())).toEqual(messages);
  expect(view).toMatchObject({ queue: [], compactions: [{ trigger: 'threshold', before: 157_000 }] });
});
