import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { IMAGE, makePodman, RUN_OPTIONS } from './podman';
import { startSshServer } from './ssh-server';
import { pinnedClis } from './throwaway-home';

/** Adds the machine `far` to a test's engine: its own home, over SSH. */
export async function addSshMachine(engine) {
  const server = await startSshServer(engine.home, { LANG: 'C.UTF-8', TMPDIR: join(engine.home, 'tmp') });
  engine.own(server);
  await engine.call('machines.add', { name: 'far', route: { type: 'ssh', host: 'far', config: server.config } });
  return server;
}

/** Gives a test's engine a Podman of its own. */
export function addPodman(engine, programs = {}) {
  const podman = makePodman(join(engine.home, 'podman'), programs);
  engine.own(podman);
  return podman;
}

/** Adds the machine `box`: a new container for each agent, with Claude Code in it and the model's server in reach. */
export async function addClaudeImage(engine) {
  addPodman(engine, { claude: join(pinnedClis, 'claude') });
  // Given its folder by name, it keeps its state there too.
  copyFileSync(join(engine.home, '.claude.json'), join(engine.home, '.claude', '.claude.json'));
  const route = { type: 'image', engine: 'podman', image: IMAGE, options: [...RUN_OPTIONS, '--network', 'host'] };
  return (await engine.call('machines.add', { name: 'box', route })).name;
}
