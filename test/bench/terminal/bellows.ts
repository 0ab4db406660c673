import { spawn } from 'node:child_process';
import { join } from 'node:path';
import type { Client } from '../../../app/protocol/client';
import { clientOn, reachEngine } from '../../../main/transport/local-client';
import { startClaude } from '../../support/claude';
import { startCodex } from '../../support/codex';
import { endProcess } from '../../support/served-app';
import { makeThrowawayHome } from '../../support/throwaway-home';
import type { Setup } from './contender';
import { until } from './figures';
import { range, serveLoads, VISIBLE } from './loads';
import { ownProcesses } from './processes';
import { printed, startChromium, startElectron } from './window';

export const backends = ['pty', 'tmux'] as const;

/** The built app on a throwaway home, as a user starts it, with `count` agents. */
export async function startBellows({ app, desktop }: Setup, backend: (typeof backends)[number], count: number) {
  const home = makeThrowawayHome();
  process.once('exit', home.remove);
  const loads = await serveLoads(home.home);
  // The engine asks the CLIs about their plans as it starts, so they always have their scripted models.
  const models = [await startClaude(home.home, [home.project]), await startCodex(home.home, [home.project])];
  let children = [];
  let client: Client;
  let added = 0;

  async function open(panes: number) {
    if (desktop) {
      const window = startElectron(desktop, app, home.env, panes);
      children = [window.child];
      return window;
    }
    const engine = spawn(process.execPath, [join(app, 'dist/cli/bellows.js'), 'serve', '--port', '0'], {
      env: home.env,
    });
    const window = await startChromium(await printed(engine.stdout, /(http.*)/), home.env);
    children = [window.child, engine];
    return { ...window, usable: null };
  }
  const quit = () => Promise.all(children.map((child) => endProcess(child)));

  const bellows = {
    home,
    loads,
    models,
    page: null,
    open,
    quit,
    call: ((method, params) => client.call(method, params)) as Client['call'],
    /** The window gives the first four a pane each, and has no room for more. */
    async add(more: number) {
      for (const index of range(added, added + more)) {
        await bellows.call('agents.create', {
          kind: 'shell',
          name: `agent-${index}`,
          cwd: home.project,
          args: loads.command(index),
        });
      }
      added += more;
      await loads.started(added);
    },
    processes() {
      const server = backend === 'tmux' ? [Number(home.tmux('display-message', '-p', '#{pid}'))] : [];
      return ownProcesses([...children.map(({ pid }) => pid), ...server]);
    },
    show: (index: number) => `document.querySelector('.agent-row [title="agent-${index}"]').click()`,
    async close() {
      loads.close();
      await quit();
      await Promise.all(models.map((model) => model.close()));
      process.off('exit', home.remove);
      home.remove();
    },
  };

  try {
    bellows.page = await (await open(0)).page();
    client = clientOn(await until('the engine', () => reachEngine(home.env.BELLOWS_HOME)));
    await bellows.call('settings.set', { key: 'terminal.backend', value: backend, scope: {} });
    await until('the window', () => bellows.page.evaluate(`Boolean(document.querySelector('.dock'))`));
    await bellows.add(count);
    if (count === 0) return bellows;
    await until('four panes', () => bellows.page.evaluate(`Object.keys(probe.seen).length === ${VISIBLE}`));
    await bellows.page.evaluate(bellows.show(0));
    return bellows;
  } catch (error) {
    await bellows.close();
    throw error;
  }
}
