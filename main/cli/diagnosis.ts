import type { InstalledKind } from '../../app/protocol/views';
import { listFeatures } from '../../app/support';
import { detectKinds } from '../agents/detect';
import { storedKinds } from '../engine/storage/settings';
import { LocalMachine } from '../machines/local';
import type { Machine } from '../machines/machine';
import { findTmux, OLDEST_TMUX } from '../terminal/tmux/find-tmux';
import { hostBasics } from '../transport/installation';
import { reachEngine } from '../transport/local-client';
import { dataFolder } from '../transport/locations';
import { formatTable, oneLine } from './output';

const MISSING = 'not installed';

/** What is installed, as the login shell finds it. */
export async function diagnose(): Promise<string> {
  const { home, env, version } = hostBasics(dataFolder());
  const machine = new LocalMachine(env);
  const problems: string[] = [];
  const { all } = storedKinds(home, (problem) => problems.push(oneLine(problem)));
  const [kinds, tmux, engine] = await Promise.all([
    detectKinds(machine, all),
    describeTmux(machine),
    reachEngine(home),
  ]);
  engine?.destroy();
  return [
    ...describeKinds([...kinds].sort((a, b) => Number(a.path === null) - Number(b.path === null))),
    ...problems,
    '',
    formatTable([
      ['tmux', tmux],
      ['Bellows', `${version}, ${engine ? 'running' : 'not running'}`],
      ['Data folder', home],
    ]),
  ].join('\n');
}

/** A row for each, with its notes under it. */
function describeKinds(kinds: readonly InstalledKind[]): string[] {
  const rows = kinds.map(({ kind, path, version, support }) => [
    kind,
    path ? (version ?? 'installed') : MISSING,
    support.evidence,
    listFeatures(support).works || 'terminal only',
  ]);
  const [heading = '', ...lines] = formatTable([['KIND', 'VERSION', 'TESTED', 'WHAT WORKS'], ...rows]).split('\n');
  return [
    heading,
    ...kinds.flatMap((kind, at) => [lines[at] ?? '', ...notesOn(kind).map((note) => `    ${oneLine(note)}`)]),
  ];
}

function notesOn({ path, installHint, support }: InstalledKind): string[] {
  if (path === null) return [installHint];
  const { works, lacks } = listFeatures(support);
  return [path, ...(works && lacks ? [`Not available: ${lacks}`] : []), ...support.caveats];
}

async function describeTmux(machine: Machine): Promise<string> {
  const tmux = await findTmux(machine);
  if (!tmux) return MISSING;
  const tooOld = tmux.version < OLDEST_TMUX ? ` (not used: Bellows needs ${OLDEST_TMUX} or later)` : '';
  return `${tmux.label}, ${tmux.file}${tooOld}`;
}
