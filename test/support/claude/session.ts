import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { paste } from '../../../main/agents/shared/screen/paste';
import { startTestEngine } from '../test-engine';
import { startClaude } from './index';
import type { ClaudeReply } from './message';

/** In the form that the next key cannot turn into an Alt chord. */
export const ESCAPE = '\x1b[27u';
export const entered = (text: string) => `${paste(text)}\r`;

export function writeJson(path: string, value: unknown) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, JSON.stringify(value));
}

/** A test engine and a scripted model for the real Claude Code, with `settings` added to the user's own. */
export async function startClaudeSession(settings: object = {}) {
  const engine = await startTestEngine();
  const model = await engine.script(startClaude);
  const userSettings = join(engine.home, '.claude', 'settings.json');
  writeJson(userSettings, { ...JSON.parse(readFileSync(userSettings, 'utf8')), ...settings });
  await engine.set('compaction.notice', '0');
  return {
    engine,
    model,
    userSettings,
    reply: (...replies: ClaudeReply[]) => model.script.main.push(...replies),
    prompts: () => model.requests.filter(({ kind }) => kind === 'main').map(({ prompt }) => prompt),
  };
}

/** A reply that waits to be let go. */
export function held() {
  let release = () => {};
  const hold = new Promise<void>((resolve) => {
    release = resolve;
  });
  return { hold, release };
}
