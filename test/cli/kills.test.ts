import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { processTable } from '../../main/machines/process-table';
import { clientOn, reachEngine } from '../../main/transport/local-client';
import { clis, promptsTo, requestsOf, spendIsExact } from '../agents/shared/clis';
import { serveApp } from '../support/served-app';
import { eventually } from '../support/test-engine';
import { makeThrowawayHome } from '../support/throwaway-home';

const KILLS = 50;

/** A real `bellows serve`, which `crash` ends with SIGKILL and starts again. */
async function startCrashing() {
  const home = makeThrowawayHome();
  const start = async () => ({
    app: await serveApp(home.env),
    client: clientOn(await reachEngine(home.env.BELLOWS_HOME)),
  });
  let engine = await start();
  onTestFinished(() => engine.app.stop().then(home.remove));
  const call = (method, params) => engine.client.call(method, params);
  return {
    ...home,
    call,
    view: async (agent: string) => (await call('workspace.watch', {})).agents[agent],
    async crash() {
      await engine.app.stop('SIGKILL');
      engine = await start();
    },
  };
}

test(`${KILLS} kills during turns, compactions and saves lose nothing, and repeat nothing`, {
  timeout: 400_000,
}, async () => {
  const { home, project, call, view, crash } = await startCrashing();
  await call('settings.set', { key: 'compaction.notice', value: '0', scope: {} });
  const agents = await Promise.all(
    clis.map(async ({ start }) => {
      const model = await start(home, [project]);
      onTestFinished(() => model.close());
      const { id, pid } = await call('agents.create', {
        kind: model.kind,
        cwd: project,
        args: model.args,
        env: model.env,
      });
      await call('agents.wait', { agent: id, state: 'idle' });
      return { id, pid, model, view: () => view(id), sent: [], unconfirmed: new Set() };
    }),
  );
  /** Discards an unconfirmed message, as a user would, and returns the view. */
  const tend = async (agent) => {
    const now = await agent.view();
    const [first] = now.queue;
    if (first?.status !== 'unconfirmed') return now;
    agent.unconfirmed.add(first.text);
    await call('messages.withdraw', { agent: agent.id, id: first.id });
    return agent.view();
  };

  for (const delay of fc.sample(fc.noBias(fc.nat(1000)), { seed: 4, numRuns: KILLS })) {
    for (const agent of agents) {
      if ((await tend(agent)).queue.length > 0) continue;
      const number = agent.sent.length;
      // Every third turn ends over the threshold, so a compaction follows it.
      agent.model.script.main.push(
        { run: 'sleep 0.2', context: 40_000 },
        { context: number % 3 === 1 ? 157_000 : 50_000 },
      );
      agent.sent.push(`message ${number}.`);
      await call('messages.send', { agent: agent.id, text: agent.sent.at(-1) });
    }
    await sleep(delay);
    await crash();
  }

  for (const agent of agents) {
    const { model, sent, unconfirmed } = agent;
    await eventually(async () => {
      const now = await tend(agent);
      expect(now).toMatchObject({ state: 'idle', queue: [], pid: agent.pid });
      expect(now.context.tokens).toBeLessThan(150_000);
    }, 60_000);
    await spendIsExact(model, agent);
    const { compactions } = await agent.view();
    expect(compactions.length).toBeGreaterThan(0);
    expect(compactions).toHaveLength(requestsOf(model, 'compaction').length);
    // A turn makes two requests, so a message that was delivered twice would have four.
    const requests = (text: string) => promptsTo(model).filter((prompt) => prompt === text).length;
    expect(sent.filter((text) => requests(text) !== 2 && !(unconfirmed.has(text) && requests(text) === 0))).toEqual([]);
    expect(sent.length - unconfirmed.size).toBeGreaterThan(2);
  }
});

test('an agent goes on printing after a kill that left its output unread', async () => {
  const { env, project, tmux, remove } = makeThrowawayHome();
  const app = await serveApp(env);
  onTestFinished(() => app.stop('SIGKILL').then(remove));
  const script = 'until [ -e go ]; do sleep 0.05; done; seq 500000; touch printed; exec cat';
  await app.bellows('new', 'shell', '--cwd', project, '--', 'sh', '-c', script);
  app.process.kill('SIGSTOP');
  writeFileSync(join(project, 'go'), '');
  await eventually(() => expect(tmux('capture-pane', '-p', '-t', ':$')).toMatch(/^\d+/m));
  await app.stop('SIGKILL');
  await eventually(() => expect(existsSync(join(project, 'printed'))).toBe(true));
  await eventually(() => expect(tmux('list-clients')).toBe(''));
});

test('after a kill on direct PTYs, a program that ignores SIGHUP does not run twice', async () => {
  const { project, call, view, crash } = await startCrashing();
  const args = ['sh', '-c', 'trap "" HUP; echo deaf; exec sleep 120'];
  const { id, pid } = await call('agents.create', { kind: 'shell', cwd: project, backend: 'pty', args });
  await eventually(async () => expect(await call('terminal.text', { agent: id })).toContain('deaf'));
  await crash();
  await eventually(async () => expect([null, pid]).not.toContain((await view(id)).pid));
  expect((await processTable()).map((entry) => entry.pid)).not.toContain(pid);
});
