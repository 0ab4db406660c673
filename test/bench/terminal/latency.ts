import { setTimeout as delay } from 'node:timers/promises';
import { backends, startBellows } from './bellows';
import type { Contender, Setup } from './contender';
import { figure, median, percentile, printTable, spread } from './figures';
import { range, replay } from './loads';
import { policies, startPolicy } from './policies/start';
import { megabytes } from './processes';

/** A fast typist's pace, and no multiple of a frame. */
const BETWEEN_KEYS = 71;
const WARM_UP = 1500;
/** An echo that is this late after the last key counts as never. */
const PATIENCE = 6000;
const NEVER = Number.POSITIVE_INFINITY;

/** Returns the function that types for some seconds and gives each key's delay, until parsed and until drawn. */
export function typist(window: Pick<Contender, 'page'>) {
  let typed = 0;
  return async (seconds: number) => {
    const { page } = window;
    const presses = [];
    for (const end = Date.now() + seconds * 1000; Date.now() < end; await delay(BETWEEN_KEYS))
      presses.push({ key: ++typed, at: page.press('x') });
    await page.reached(`key ${typed}.`, 'drawn', PATIENCE);
    const seen = (await page.evaluate('probe.seen', PATIENCE)) ?? {};
    // One echo may overwrite another before either is seen. The later stands for both.
    const echo = (key: number, stage: string) =>
      Math.min(...range(key, typed + 1).map((later) => seen[`key ${later}.`]?.[stage] ?? NEVER));
    const delays = (stage: string) => presses.map(({ key, at }) => echo(key, stage) - at);
    return { parsed: delays('parsed'), drawn: delays('drawn') };
  };
}

async function measure(contender: Contender, { agents, seconds }: Setup) {
  const { page, loads, processes } = contender;
  const type = typist(contender);
  const under = async (indexes: number[], order) => {
    await loads.order(indexes, order);
    await delay(WARM_UP);
    return type(seconds);
  };
  const redraw = { name: 'redraw' };
  // The pane that is typed in must keep its top row, which a recording would not.
  await loads.order([0], redraw);
  const recorded = await under(range(1, agents), replay);
  const redrawing = await under(range(0, agents), redraw);

  const pids = await processes();
  const memory = [megabytes(pids)];
  const sampling = setInterval(() => memory.push(megabytes(pids)), (seconds * 1000 + WARM_UP) / 3.1);
  const flooding = await under([agents - 2, agents - 1], { name: 'flood' });
  clearInterval(sampling);

  // The second flood moves to the pane that has the keyboard.
  await loads.order([agents - 1], redraw);
  const stops = [];
  for (let count = 1; count <= 3 && stops.at(-1) !== NEVER; count++) {
    await loads.order([0], { name: 'flood' });
    await delay(WARM_UP);
    const at = page.press('Ctrl+C');
    stops.push((await page.reached(`stopped ${count}.`, 'drawn', PATIENCE)) - at);
  }
  return { recorded, redrawing, flooding, stops, memory: memory.slice(0, 4) };
}

export async function latency(setup: Setup, only?: string[]) {
  const results = new Map<string, Awaited<ReturnType<typeof measure>>[]>();
  let size: object;
  // In turns, so that a change in the machine's load falls on all alike.
  for (let round = 0; round < setup.rounds; round++) {
    for (const name of [...backends, ...policies].filter((name) => only?.includes(name) ?? true)) {
      const ours = name === 'pty' || name === 'tmux';
      const contender = await (ours ? startBellows(setup, name, setup.agents) : startPolicy(setup, name, size));
      try {
        const result = await measure(contender, setup);
        results.set(name, [...(results.get(name) ?? []), result]);
        size ??= await contender.page.evaluate('(({ cols, rows }) => ({ cols, rows }))(probe.terminals[0])');
      } finally {
        await contender.close();
      }
    }
  }

  const pooled = (name: string, load: string, stage: string) =>
    results.get(name)?.flatMap((result) => result[load][stage]) ?? [NEVER];
  const p95 = (name: string, load: string, stage: string) => percentile(pooled(name, load, stage), 0.95);
  for (const stage of ['parsed', 'drawn']) {
    const rows = ['recorded', 'redrawing', 'flooding'].map((load) => {
      const best = Math.min(...policies.map((name) => p95(name, load, stage)));
      return {
        Load: load,
        ...Object.fromEntries([...results.keys()].map((name) => [name, spread(pooled(name, load, stage))])),
        'Best policy ÷ pty, tmux': backends.map((name) => figure(best / p95(name, load, stage))).join(', '),
      };
    });
    printTable(`Key to echo ${stage}, p50 / p95 in ms; visible panes are ${Object.values(size).join('×')}`, rows);
  }
  printTable(
    'Floods',
    [...results].map(([name, all]) => {
      const stops = all.flatMap((result) => result.stops);
      return {
        Contender: name,
        'Ctrl+C to quiet, median / worst in ms': `${figure(median(stops))} / ${figure(Math.max(...stops))}`,
        'MB before, and at each third': all[0].memory.map(figure).join(', '),
      };
    }),
  );
}
