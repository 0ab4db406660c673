import { cpSync, existsSync, mkdirSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { adapterFor } from '../../main/agents/registry';
import { spendIsExact } from '../agents/shared/clis';
import { startCline } from '../support/cline';
import { startContinue } from '../support/cn';
import { startCodex } from '../support/codex';
import { startCopilot } from '../support/copilot';
import { startGemini } from '../support/gemini';
import { startGrok } from '../support/grok';
import { startKilo } from '../support/kilo';
import { startKimi } from '../support/kimi';
import { startOpenCode } from '../support/opencode';
import { startPi } from '../support/pi';
import { startQwen } from '../support/qwen';
import { startTestEngine } from '../support/test-engine';

const starts = {
  codex: startCodex,
  gemini: startGemini,
  qwen: startQwen,
  opencode: startOpenCode,
  kilo: startKilo,
  copilot: startCopilot,
  pi: startPi,
  kimi: startKimi,
  grok: startGrok,
  cline: startCline,
  cn: startContinue,
};

const namesIn = (folder: string) => (existsSync(folder) ? readdirSync(folder, { recursive: true }) : []);

test.each(Object.entries(starts))('%s runs as a second account, and is followed in its folder', async (kind, start) => {
  const engine = await startTestEngine();
  const { home, project, dataFolder, call } = engine;
  const model = await engine.script(start);
  const { accounts } = adapterFor(kind);
  const { [accounts.folderVariable]: _folder, ...env } = model.env;
  const machine = { platform: process.platform };
  const usual = accounts.folder({ machine, cwd: project, env: { HOME: home, ...model.env } });
  const { id, folder } = await call('accounts.add', { kind, name: 'work', env });
  // The config that points the CLI at the scripted model. Gemini's folder is the whole home.
  mkdirSync(usual, { recursive: true });
  for (const name of readdirSync(usual).filter((name) => join(usual, name) !== dataFolder)) {
    cpSync(join(usual, name), join(folder, name), { recursive: true });
  }
  const held = (config: string) => accounts.conversationFolders.flatMap((name) => namesIn(join(config, name)));
  const before = held(usual);

  const agent = await engine.create({ kind, args: model.args, account: 'work' });
  model.script.main.push({ context: 30_000, text: 'One.' });
  expect(await agent.turn('Hello.')).toMatchObject({ account: id, lastReply: 'One.', context: { tokens: 30_000 } });
  await spendIsExact(model, agent);
  await call('agents.archive', { agent: agent.id });

  expect(held(usual)).toEqual(before);
  expect(await call('accounts.remove', { account: id })).toEqual({ kept: folder });
});
