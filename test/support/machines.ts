import { readFileSync, writeFileSync } from 'node:fs';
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

/** Has new containers see each folder at another path than its own, as they do from Windows. Gives that path. */
export function movePaths(engine) {
  const inside = (path: string) => (path.startsWith(engine.home) ? `/mnt/moved${path}` : path);
  engine.host.containerPaths = { inside, outside: (path: string) => path.replace(/^\/mnt\/moved/, '') };
  return inside;
}

/**
 * Adds the machine `box`: a new container for each agent, with Claude Code in it, the model's server in reach, and its
 * paths moved.
 */
export async function addClaudeImage(engine) {
  const inside = movePaths(engine);
  addPodman(engine, { claude: join(pinnedClis, 'claude') });
  // Given its folder by name, it keeps its state there too.
  const state = JSON.parse(readFileSync(join(engine.home, '.claude.json'), 'utf8'));
  const projects = Object.fromEntries(Object.entries(state.projects).map(([path, each]) => [inside(path), each]));
  writeFileSync(join(engine.home, '.claude', '.claude.json'), JSON.stringify({ ...state, projects }));
  const route = { type: 'image', engine: 'podman', image: IMAGE, options: [...RUN_OPTIONS, '--network', 'host'] };
  return (await engine.call('machines.add', { name: 'box', route })).name;
}
