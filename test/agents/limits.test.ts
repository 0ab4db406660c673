import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { DAY, HOUR, MINUTE } from '../../app/quantities';
import { askPlan } from '../../main/agents/codex/plan';
import { startClaude, subscription } from '../support/claude';
import { makePlace } from '../support/claude/place';
import { startCodex } from '../support/codex';
import { signInToPlan } from '../support/codex/plan-server';
import { eventually, startTestEngine } from '../support/test-engine';
import { pinnedClis } from '../support/throwaway-home';

const start = Math.floor(Date.now() / 1000) * 1000;
const hours = (usedPercent: number, resetsAt = start + 3 * HOUR) => ({ minutes: 300, usedPercent, resetsAt });
const week = (usedPercent: number) => ({ minutes: 10_080, usedPercent, resetsAt: start + 4 * DAY });

async function withMeters(kind: string) {
  const engine = await startTestEngine();
  await engine.set('notify.finished', 'off');
  await engine.set('notify.failed', 'off');
  const windows = async (account = 'default') =>
    (await engine.call('limits.list', {})).find((each) => each.kind === kind && each.account === account).windows;
  const reads = (expected: object[], account?: string) =>
    eventually(async () => expect(await windows(account)).toMatchObject(expected));
  const told = () => engine.notices.filter((notice) => notice.kind === 'limit').map((notice) => notice.title);
  return { engine, windows, reads, told };
}

test("an idle Claude pane that repeats 5% never replaces another pane's 60%", async () => {
  const { engine, windows, reads, told } = await withMeters('claude');
  const model = await engine.script(startClaude);
  // The user's own status line shows each figure that a pane repeats, so the test can see it happen.
  const command = `grep -o '"five_hour":{"used_percentage":[0-9]*' | sed "s/.*:/$(date +%s) plan /"`;
  const args = ['--settings', JSON.stringify({ statusLine: { type: 'command', command, refreshInterval: 1 } })];
  const idle = await model.agent({ env: subscription(model), args });
  model.script.main.push({ plan: [hours(5), week(57)] });
  await idle.turn('one');
  await reads([hours(5), week(57)]);

  const startedAt = Date.now();
  // Without a refresh, a probe that ends after the first status line is not shown.
  const busy = await model.agent({ env: subscription(model), args });
  await eventually(async () =>
    expect((await windows())[0].readAt, 'the quota probe').toBeGreaterThanOrEqual(startedAt),
  );
  model.script.main.push({ plan: [hours(60), week(58)] });
  const askedAt = Date.now();
  await busy.turn('two');
  await reads([hours(60), week(58)]);

  const seenAt = Date.now();
  await eventually(async () =>
    expect(Number(/(\d+) plan 5\b/.exec(await idle.screen())[1]) * 1000).toBeGreaterThan(seenAt + 1000),
  );
  const [{ usedPercent, readAt }] = await windows();
  expect(usedPercent).toBe(60);
  expect(readAt).toBeGreaterThanOrEqual(askedAt);
  expect(readAt).toBeLessThanOrEqual(seenAt);

  model.script.main.push({ status: 429, plan: [hours(100), week(60)] });
  await busy.send('three');
  await reads([hours(100), week(60)]);
  await eventually(() => expect(told()).toEqual(['Claude Code: 100% of the 5 h limit is used']));
});

test('a Codex plan whose only window is the week shows a week, on the account of its folder, and warns once', async () => {
  const { engine, windows, reads, told } = await withMeters('codex');
  const model = await engine.script(startCodex);
  const other = join(engine.home, '.codex-side');
  cpSync(model.env.CODEX_HOME, other, { recursive: true });
  const agent = await model.agent({ env: { CODEX_HOME: other } });

  model.script.main.push({ plan: [week(82)] });
  await agent.turn('one');
  await reads([week(82)], 'codex-side');
  expect(await windows()).toEqual([]);
  const warning = 'Codex · codex-side: 82% of the weekly limit is used';
  await eventually(() => expect(told()).toEqual([warning]));

  await engine.restart();
  await reads([week(82)], 'codex-side');
  model.script.main.push({ plan: [week(83)], run: 'true' }, { plan: [week(96)] });
  await agent.turn('two');
  await eventually(() => expect(told()).toEqual([warning, 'Codex · codex-side: 96% of the weekly limit is used']));
  expect((await engine.call('workspace.watch', {})).problems).toEqual([]);
});

test('Codex is asked for its plan after a login, at the start and at a reset, and between those only while an agent runs', async () => {
  const { engine, reads, told } = await withMeters('codex');
  const { folder } = await engine.call('accounts.add', { kind: 'codex', name: 'work' });
  const plan = await signInToPlan(folder, [hours(21), week(55)], { codex_other: [week(7)] });
  onTestFinished(plan.close);
  const other = { ...week(7), family: 'codex_other' };

  const pane = await engine.call('accounts.login', { account: 'work', args: ['status'] });
  await reads([hours(21), week(55), other], 'work');
  expect(await engine.call('terminal.text', { agent: pane.id })).toContain('Logged in using ChatGPT');

  plan.main = [hours(100), week(60)];
  await engine.restart();
  await reads([hours(100), week(60), other], 'work');
  await eventually(() => expect(told()).toHaveLength(1));

  const asked = plan.asked;
  engine.clock.jumpTo(start + 30 * MINUTE);
  plan.main = [hours(1, start + 8 * HOUR), week(60)];
  await engine
    .call('accounts.login', { account: 'default', kind: 'codex', args: ['status'] })
    .then(({ id }) => engine.call('agents.wait', { agent: id, state: 'exited' }));
  expect(plan.asked).toBe(asked);

  engine.clock.jumpTo(start + 3 * HOUR);
  await reads([hours(1, start + 8 * HOUR), week(60), other], 'work');
  await eventually(() => expect(told().slice(1)).toEqual(['Codex · work: the 5 h limit has reset']));

  // Any running Codex counts, and this one asks the server nothing by itself.
  await engine.create({ kind: 'codex', account: 'work', args: ['app-server'] });
  plan.main = [hours(9, start + 8 * HOUR), week(61)];
  engine.clock.jumpTo(start + 3 * HOUR + 10 * MINUTE);
  await reads([...plan.main, other], 'work');
});

test('Codex with an API key answers that it has no plan', async () => {
  const place = makePlace();
  onTestFinished((await startCodex(place.home, [])).close);
  const env = await place.machine.environment();
  const answer = await askPlan({ ...place, env }, join(pinnedClis, 'codex'), new AbortController().signal);
  expect(answer).toBe('no-plan');
});
