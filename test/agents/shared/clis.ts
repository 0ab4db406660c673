import { expect } from 'vitest';
import { startClaude } from '../../support/claude';
import { startCodex } from '../../support/codex';
import type { ScriptedCli, StartScriptedCli } from '../../support/scripted-cli';
import { eventually, startTestEngine } from '../../support/test-engine';

export const clis = [
  { kind: 'claude', start: startClaude },
  { kind: 'codex', start: startCodex },
];

/** Adds a machine to a test's engine, and gives its name. */
export type AddMachine = (engine: Awaited<ReturnType<typeof startTestEngine>>) => Promise<string>;

/** An engine with a short notice, and one agent at its prompt. */
export async function withAgent(start: StartScriptedCli, addMachine?: AddMachine) {
  const engine = await startTestEngine();
  await engine.set('compaction.notice', '200ms');
  const model = await engine.script(start);
  const agent = await model.agent({ machine: await addMachine?.(engine) });
  await agent.idle();
  /** One turn, answered by these replies. */
  const turn = (text: string, ...replies) => {
    model.script.main.push(...replies);
    return agent.turn(text);
  };
  return { engine, model, agent, turn };
}

export const requestsOf = (model: ScriptedCli, kind: string) =>
  model.requests.filter((request) => request.kind === kind);
export const promptsTo = (model: ScriptedCli) => requestsOf(model, 'main').map((request) => request.prompt.trim());

/** A reply that waits for the test. */
export function held(reply = {}) {
  let release: () => void;
  const hold = new Promise<void>((resolve) => {
    release = resolve;
  });
  return { reply: { ...reply, hold }, release };
}

/** Waits until the agents' spend is exactly what the server billed for every request that a CLI records. */
export function spendIsExact(model: ScriptedCli, ...agents) {
  const sum = (parts) =>
    ['input', 'cacheWrite', 'cacheRead', 'output'].map((key) => parts.reduce((total, part) => total + part[key], 0));
  return eventually(async () => {
    const billed = model.requests.flatMap((request) => (request.kind !== 'side' && request.billed) || []);
    const views = await Promise.all(agents.map((agent) => agent.view()));
    expect(sum(views.map((view) => view.spend))).toEqual(sum(billed));
  });
}
