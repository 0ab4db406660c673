import { SECOND } from '../../../app/quantities';
import { Refusal } from '../../../app/refusal';
import type { LaunchPlan, LaunchRequest } from '../adapter';
import { HOOKLESS } from '../shared/launch/hookless';
import { mcpEntries } from '../shared/launch/mcp-servers';
import { preloading } from '../shared/launch/preload';
import { withoutOpeners } from '../shared/launch/without-openers';
import { pathsOf } from '../shared/records/paths';
import { dataPath, requestsPath } from './locations';
import { readManifest } from './manifest';

const GRAMMAR = {
  switches: '-p --plan -a --act -y --yolo -i --tui -v --verbose --worktree'.split(' '),
  openers: ['--id', '--worktree'],
};

/** Options that move Cline's files to where Bellows would not look, with the variable that does the same. */
const MOVERS = { '--config': 'CLINE_DIR', '--data-dir': 'CLINE_DATA_DIR' };

export async function prepare(request: LaunchRequest): Promise<LaunchPlan> {
  const { args, resume, relaunch } = request;
  for (const [option, variable] of Object.entries(MOVERS)) {
    if (args.some((word) => word.split('=', 1)[0] === option)) {
      throw new Refusal(`Bellows cannot follow Cline with ${option}. Give the agent the variable ${variable} instead.`);
    }
  }
  const own = relaunch || resume ? withoutOpeners(args, GRAMMAR) : args;
  const worktree = resume && args.includes('--worktree') && (await readManifest(request, resume.id))?.cwd;
  return {
    // Without `--tui`, a first prompt runs with every tool approved, and Cline then ends.
    args: ['--tui', ...(resume ? ['--id', resume.id] : []), ...(worktree ? ['--cwd', worktree] : []), ...own],
    env: {
      // Otherwise all agents' turns run in one hub, which has the first agent's variables and would end with it.
      CLINE_SANDBOX: '1',
      CLINE_SANDBOX_DATA_DIR: dataPath(request),
      ...preloading(request, 'bun', 'cline-preload.cjs', { requests: requestsPath(request), mcp: mcpOf(request) }),
    },
    ...HOOKLESS,
  };
}

function mcpOf(request: LaunchRequest): object | null {
  const { mcp, env, cwd, folder } = request;
  if (mcp.length === 0) return null;
  const { join, resolve } = pathsOf(request);
  const servers = Object.entries(mcpEntries(mcp)).map(([name, entry]) => [
    name,
    entry.type === 'http'
      ? { ...entry, type: 'streamableHttp' }
      : { ...entry, timeout: entry.timeout && entry.timeout / SECOND },
  ]);
  return {
    own: resolve(cwd, env.CLINE_MCP_SETTINGS_PATH || dataPath(request, 'settings', 'cline_mcp_settings.json')),
    standIn: join(folder, 'mcp.json'),
    servers: Object.fromEntries(servers),
  };
}
