import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { endProcess } from '../../support/served-app';
import { backends, startBellows } from './bellows';
import type { Contender, Setup } from './contender';
import { figure, median, printTable, spread } from './figures';
import { typist } from './latency';
import { fill, range, VISIBLE } from './loads';
import { cpuMilliseconds, megabytes } from './processes';
import { startElectron } from './window';

const SHOWN = 8;
const PATIENCE = 3000;
const STARTS = 3;
/** Long enough for start-up work and the garbage of a load to be done with. */
const SETTLE = 8000;
/** V8 gives memory back in several full collections during the minute after a load. */
const COLLECTED = 75_000;

/** At rest, as a percentage of one core. */
export async function cpuShare({ processes }: Pick<Contender, 'processes'>, seconds: number): Promise<number> {
  await delay(COLLECTED);
  const pids = await processes();
  const before = cpuMilliseconds(pids);
  await delay(seconds * 1000);
  return (cpuMilliseconds(pids) - before) / seconds / 10;
}

async function showHidden({ page, show }: Pick<Contender, 'page' | 'show'>) {
  const times = { drawn: [], whole: [] };
  for (const index of range(VISIBLE, VISIBLE + SHOWN)) {
    const at = await page.evaluate(`{ const at = probe.now(); ${show(index)}; at }`);
    for (const stage of ['drawn', 'whole'] as const)
      times[stage].push((await page.reached(`full ${index}.`, stage, PATIENCE)) - at);
    await delay(300);
  }
  return times;
}

/** What agents with full histories cost to keep, to show and to take up again. */
export async function footprint(setup: Setup, only?: string[]) {
  const { agents, seconds, desktop } = setup;
  const rows = [];
  for (const backend of backends.filter((name) => only?.includes(name) ?? true)) {
    const bellows = await startBellows(setup, backend, VISIBLE);
    try {
      const settled = async (indexes: number[]) => {
        // Twenty at a time, which no back end has to skip.
        while (indexes.length > 0) await bellows.loads.order(indexes.splice(0, 20), fill);
        await delay(SETTLE);
        return megabytes(await bellows.processes());
      };
      const few = await settled(range(0, VISIBLE));
      await bellows.add(agents - VISIBLE);
      const all = await settled(range(VISIBLE, agents));
      const idle = await cpuShare(bellows, seconds);
      const shown = await showHidden(bellows);
      const row = {
        'Back end': backend,
        'MB in all': figure(all),
        'MB per hidden agent': figure((all - few) / (agents - VISIBLE)),
        'Idle CPU, %': idle.toFixed(2),
        'Show: screen, p50 / p95 in ms': spread(shown.drawn),
        'Show: with history': spread(shown.whole),
      };
      rows.push(row);
      if (backend === 'tmux' && desktop) await reattach(bellows, setup);
    } finally {
      await bellows.close();
    }
  }
  printTable(`${agents} agents with full histories`, rows);
}

async function reattach(bellows: Awaited<ReturnType<typeof startBellows>>, setup: Setup) {
  const empty = [];
  const ours = [];
  const echoes = [];
  await bellows.page.evaluate(bellows.show(0));
  await delay(1000);
  const window = { page: null };
  const type = typist(window);
  for (let start = 0; start < STARTS; start++) {
    await bellows.quit();
    const bare = startElectron(setup.desktop, join(__dirname, 'empty-window.cjs'), bellows.home.env, 0);
    empty.push(await bare.usable);
    await endProcess(bare.child);
    const opened = await bellows.open(VISIBLE);
    ours.push(await opened.usable);
    window.page = await opened.page();
    echoes.push(...(await type(1)).parsed);
  }
  printTable(`Start to usable window, reattaching ${setup.agents} agents, median of ${STARTS}`, [
    {
      'Empty window, ms': figure(median(empty)),
      'Bellows, ms': figure(median(ours)),
      Ratio: figure(median(ours) / median(empty)),
      'Key to echo in the next second, p50 / p95 in ms': spread(echoes),
    },
  ]);
}
