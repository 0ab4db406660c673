import { spawn } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'vite';
import { DEFAULT_SIZE } from '../../../../main/terminal/pane';
import { endProcess } from '../../../support/served-app';
import { makeThrowawayHome } from '../../../support/throwaway-home';
import type { Contender, Setup } from '../contender';
import { range, serveLoads, VISIBLE } from '../loads';
import { ownProcesses } from '../processes';
import { printed, startChromium, startElectron } from '../window';

export const policies = ['VS Code', 'Hyper', 'Emdash'] as const;
const HOST = join(__dirname, 'host.cjs');

/** `visible` is the size of the panes that Bellows showed. */
export async function startPolicy(
  { app, desktop, agents }: Setup,
  policy: string,
  visible: object,
): Promise<Contender> {
  const pages = join(app, 'policy-pages');
  if (!existsSync(pages)) {
    const options = { outDir: pages, target: 'chrome114' };
    await build({ configFile: false, root: __dirname, base: './', logLevel: 'error', build: options });
  }
  const home = makeThrowawayHome();
  process.once('exit', home.remove);
  const loads = await serveLoads(home.home);
  const panes = range(0, agents).map((index) => ({
    command: loads.command(index),
    size: index < VISIBLE ? visible : DEFAULT_SIZE,
  }));
  const env = { ...home.env, BENCH_POLICY: JSON.stringify({ policy, pages, panes }) };
  const host = desktop ? null : spawn(process.execPath, [HOST], { env });
  const window = host
    ? await startChromium(await printed(host.stdout, /(http.*)/), home.env)
    : startElectron(desktop, HOST, env, 0);
  const children = host ? [window.child, host] : [window.child];
  const processes = () => ownProcesses(children.map(({ pid }) => pid));
  const page = await window.page();
  await loads.started(agents);
  return {
    page,
    loads,
    processes,
    show: (index) => `show(${index})`,
    async close() {
      loads.close();
      // A flooded window answers no polite request, and would go on parsing after its main process had gone.
      const pids = await processes();
      const ended = children.map((child) => endProcess(child, 'SIGKILL'));
      spawn('kill', ['-KILL', ...pids.map(String)], { stdio: 'ignore' });
      await Promise.all(ended);
      process.off('exit', home.remove);
      home.remove();
    },
  };
}
