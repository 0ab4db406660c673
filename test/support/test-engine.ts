import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { onTestFinished, vi } from 'vitest';
import { Client } from '../../app/protocol/client';
import type { AgentView, Notice } from '../../app/protocol/views';
import { startEngine } from '../../main/engine/start';
import { lockDataFolder } from '../../main/transport/lock';
import type { StartScriptedCli } from './scripted-cli';
import { makeTestClock } from './test-clock';
import { makeThrowawayHome, repository } from './throwaway-home';

/** Polls until `check` stops throwing. Generous, since a real CLI on a busy machine is slow. */
export const eventually = <T>(check: () => T | Promise<T>, timeout = 30_000) =>
  vi.waitFor(check, { timeout, interval: 25 });

/** A real engine in this process, on a throwaway home. Call it inside a test, which cleans it up. */
export async function startTestEngine(
  prepare?: (home: ReturnType<typeof makeThrowawayHome>) => void,
  release?: (dataFolder: string) => void,
) {
  const throwaway = makeThrowawayHome();
  const { home, project, env } = throwaway;
  mkdirSync(env.BELLOWS_HOME);
  prepare?.(throwaway);
  const clock = makeTestClock();
  /** Those that went to the system, as when no window is in front. */
  const notices: Notice[] = [];
  const desktop = { show() {}, chooseFolder: async () => null, notify: (notice: Notice) => notices.push(notice) };
  const host = { home: env.BELLOWS_HOME, resources: join(repository, 'resources'), version: '0', env, clock, desktop };

  let engine = await startEngine(host);
  const connect = (caller: 'user' | 'browser' = 'user', as?: string) => {
    const client = new Client((message) => connection.receive(structuredClone({ ...message, as })));
    const connection = engine.connect(caller, (message) => client.receive(structuredClone(message)));
    return client;
  };
  let client = connect();
  const call: Client['call'] = (method, params) => client.call(method, params);
  // The suites that run on both back ends are told which by their project.
  if (process.env.TEST_BACKEND)
    await call('settings.set', { key: 'terminal.backend', value: process.env.TEST_BACKEND, scope: {} });
  const models: { close(): unknown }[] = [];
  onTestFinished(async () => {
    await engine.close('stop');
    await Promise.all(models.map((model) => model.close()));
    release?.(env.BELLOWS_HOME);
    throwaway.remove();
  });

  const handle = (agent: string) => {
    const view = async () => (await call('workspace.watch', {})).agents[agent];
    const screen = () => call('terminal.text', { agent });
    /** Resolves with the first view that passes, and fails with the last one and the screen. */
    const until = async (passes: (view: AgentView) => unknown, timeout?: number) =>
      eventually(async () => {
        const now = await view();
        if (passes(now)) return now;
        throw new Error(`Never came true: ${passes}\n${JSON.stringify(now, null, 1)}\n${await screen()}`);
      }, timeout);
    const idle = () => until((now) => now.state === 'idle' && now.queue.length === 0);
    const send = (text: string) => call('messages.send', { agent, text });
    return {
      id: agent,
      view,
      screen,
      until,
      idle,
      send,
      /** Sends a message and waits for its turn to end. */
      turn: (text: string) => send(text).then(idle),
      /** As the user: Bellows then types nothing for 5 seconds. */
      keys: (data: string) => call('terminal.input', { agent, data }),
      set: (key: string, value: string | null) => call('settings.set', { key, value, scope: { agent } }),
      shows: (text: string | RegExp) =>
        eventually(async () => {
          const now = await screen();
          if (typeof text === 'string' ? !now.includes(text) : !text.test(now))
            throw new Error(`No ${text} in:\n${now}`);
        }),
    };
  };
  const create = async (params: Partial<Parameters<typeof call<'agents.create'>>[1]>) =>
    handle((await call('agents.create', { kind: 'shell', cwd: project, ...params })).id);

  return {
    host,
    home,
    project,
    dataFolder: env.BELLOWS_HOME,
    tmux: throwaway.tmux,
    clock,
    notices,
    call,
    connect,
    create,
    /** Closes it once the engine has closed. */
    own: (part: (typeof models)[number]) => void models.push(part),
    set: (key: string, value: string | null) => call('settings.set', { key, value, scope: {} }),
    /** Opens the local socket, for programs that call the engine. */
    async listen() {
      const local = await lockDataFolder(env.BELLOWS_HOME);
      local.serve(engine);
      onTestFinished(() => local.close());
    },
    /** Quits and starts again on the same data folder. `between` runs while no engine does. */
    async restart(between?: () => unknown, agents: 'leave' | 'stop' = 'stop') {
      await engine.close(agents);
      await between?.();
      engine = await startEngine(host);
      await engine.caughtUp;
      client = connect();
    },
    /** Starts a CLI's scripted model. `model.agent()` makes an agent that uses it, without waiting for it. */
    async script(start: StartScriptedCli) {
      const model = await start(home, [project]);
      models.push(model);
      const agent = ({ args = [], env = {}, ...rest }: Parameters<typeof create>[0] = {}) =>
        create({ kind: model.kind, args: [...model.args, ...args], env: { ...model.env, ...env }, ...rest });
      return Object.assign(model, { agent });
    },
  };
}
