import { sameName } from '../../app/agent/names';
import { describeRoute } from '../../app/machines';
import { LOCAL } from '../../app/protocol/machines';
import type { InstalledKind } from '../../app/protocol/views';
import { Refusal } from '../../app/refusal';
import { listFeatures } from '../../app/support';
import { detectKinds } from '../agents/detect';
import { storedMachines } from '../engine/machines/stored';
import { visit } from '../engine/machines/visit';
import { storedKinds } from '../engine/storage/settings';
import { LocalMachine } from '../machines/local';
import type { Machine } from '../machines/machine';
import { logPath } from '../run-log';
import { findTmux, OLDEST_TMUX } from '../terminal/tmux/find-tmux';
import { hostBasics } from '../transport/installation';
import { reachEngine } from '../transport/local-client';
import { dataFolder } from '../transport/locations';
import { formatTable, oneLine } from './output';
import { askAtTerminal, stopAsking } from './ssh-questions';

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
    ...describeKinds(kinds),
    ...problems,
    '',
    formatTable([
      ['tmux', tmux],
      ['Bellows', `${version}, ${engine ? 'running' : 'not running'}`],
      ['Data folder', home],
      ['Log', logPath(home)],
    ]),
  ].join('\n');
}

/** The same for another machine, over a connection of its own. */
export async function diagnoseMachine(name: string): Promise<string> {
  if (sameName(name, LOCAL)) return diagnose();
  const { home, env, resources } = hostBasics(dataFolder());
  const here = new LocalMachine(env);
  const stored = (await storedMachines(here, home)).find((each) => sameName(each.name, name));
  if (!stored) throw new Refusal(`There is no machine named "${name}". See "bellows machine ls".`);
  const all = storedKinds(home, () => undefined).all.filter(({ chat }) => !chat);

  const look = async (machine: Machine): Promise<string> => {
    const [kinds, tmux] = await Promise.all([detectKinds(machine, all), describeTmux(machine)]);
    const git = await machine.which('git', await machine.environment());
    const began = performance.now();
    await machine.list('/dev/null');
    const facts = [
      ['Machine', `${stored.name}, ${describeRoute(stored.route)}, ${machine.platform}`],
      ['Round trip', `${Math.ceil(performance.now() - began)} ms`],
      ['tmux', tmux === MISSING ? `${MISSING}, so agents end when the connection drops` : tmux],
      ['git', git ?? MISSING],
    ];
    return [...describeKinds(kinds), '', formatTable(facts)].join('\n');
  };
  return visit(stored, { here, resources, ask: askAtTerminal }, look).finally(stopAsking);
}

/** A row for each, the installed first, with its notes under it. */
function describeKinds(found: readonly InstalledKind[]): string[] {
  const kinds = [...found].sort((a, b) => Number(a.path === null) - Number(b.path === null));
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
