import type { InstalledKind } from '../../app/protocol/views';
import { detectKinds } from '../agents/detect';
import { LocalMachine } from '../machines/local';
import type { Machine } from '../machines/machine';
import { findTmux, OLDEST_TMUX } from '../terminal/tmux/find-tmux';
import { hostBasics } from '../transport/installation';
import { reachEngine } from '../transport/local-client';
import { dataFolder } from '../transport/locations';
import { formatTable } from './output';

const MISSING = 'not installed';

/** What is installed, as the login shell finds it. */
export async function diagnose(): Promise<string> {
  const { home, env, version } = hostBasics(dataFolder());
  const machine = new LocalMachine(env);
  const [kinds, tmux, engine] = await Promise.all([detectKinds(machine), describeTmux(machine), reachEngine(home)]);
  engine?.destroy();
  return [
    formatTable([['KIND', 'VERSION', 'BELLOWS FOLLOWS', 'WHERE'], ...kinds.map(row)]),
    '',
    formatTable([
      ['tmux', tmux],
      ['Bellows', `${version}, ${engine ? 'running' : 'not running'}`],
      ['Data folder', home],
    ]),
  ].join('\n');
}

function row({ kind, path, version, capabilities, installHint }: InstalledKind): string[] {
  const features = Object.entries(capabilities).flatMap(([feature, able]) => (able ? [feature] : []));
  return [kind, path ? (version ?? '-') : MISSING, features.join(', ') || 'terminal only', path ?? installHint];
}

async function describeTmux(machine: Machine): Promise<string> {
  const tmux = await findTmux(machine);
  if (!tmux) return MISSING;
  const tooOld = tmux.version < OLDEST_TMUX ? ` (not used: Bellows needs ${OLDEST_TMUX} or later)` : '';
  return `${tmux.label}, ${tmux.file}${tooOld}`;
}
