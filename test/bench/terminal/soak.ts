import { setTimeout as delay } from 'node:timers/promises';
import { backends, startBellows } from './bellows';
import type { Setup } from './contender';
import { figure, median, printTable } from './figures';
import { fill, range, replay } from './loads';
import { megabytes } from './processes';

const MINUTES = 20;
const SAMPLES_A_MINUTE = 6;
const MINUTES_A_COLUMN = 4;

/** Both back ends at once, with full histories. Most agents print lines without end, and the rest replay the real CLIs. */
export async function soak(setup: Setup) {
  const everyone = range(0, setup.agents);
  const rows = await Promise.all(
    backends.map(async (backend) => {
      const bellows = await startBellows(setup, backend, setup.agents);
      try {
        await bellows.loads.order(everyone, fill);
        const order = (index: number) =>
          index < 3 ? { name: 'idle' } : index % 7 === 0 ? replay(index) : { name: 'scroll', perTick: 1 };
        await bellows.loads.order(everyone, order);
        const row = { 'Back end': backend };
        for (let minute = 0; minute < MINUTES; minute += MINUTES_A_COLUMN) {
          const samples = [];
          while (samples.length < MINUTES_A_COLUMN * SAMPLES_A_MINUTE) {
            await delay(60_000 / SAMPLES_A_MINUTE);
            samples.push(megabytes(await bellows.processes(), 'Pss_Anon'));
          }
          row[`${minute} to ${minute + MINUTES_A_COLUMN} min`] = figure(median(samples));
        }
        return row;
      } finally {
        await bellows.close();
      }
    }),
  );
  printTable(`Median memory without mapped files, in MB, ${setup.agents} agents`, rows);
}
