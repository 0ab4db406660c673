import { readdirSync, readFileSync } from 'node:fs';
import { processTable } from '../../../main/machines/process-table';

/** A process may end between the listing and the reading. */
function read(path: string): string {
  try {
    return readFileSync(path, 'latin1');
  } catch {
    return '';
  }
}

/** These processes and their descendants, less the programs in the panes: each of those leads a session on a terminal. */
export async function ownProcesses(roots: number[]): Promise<number[]> {
  const table = await processTable();
  const inPane = ({ pid, leader }) => pid === leader && read(`/proc/${pid}/stat`).split(') ')[1]?.split(' ')[4] !== '0';
  const below = (parent: number): number[] => [
    parent,
    ...table.filter((entry) => entry.parent === parent && !inPane(entry)).flatMap(({ pid }) => below(pid)),
  ];
  return [...new Set(roots.flatMap(below))];
}

const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);

/** Proportional set size, which counts a shared page once. `Pss_Anon` leaves out files, which others may share too. */
export const megabytes = (pids: number[], field = 'Pss') =>
  sum(
    pids.map((pid) => Number(new RegExp(`^${field}: +(\\d+)`, 'm').exec(read(`/proc/${pid}/smaps_rollup`))?.[1] ?? 0)),
  ) / 1024;

/** From the scheduler's own count, which is far finer than clock ticks. */
export const cpuMilliseconds = (pids: number[]) =>
  sum(
    pids.flatMap((pid) =>
      (read(`/proc/${pid}/stat`) ? readdirSync(`/proc/${pid}/task`) : []).map(
        (thread) => Number(read(`/proc/${pid}/task/${thread}/schedstat`).split(' ')[0]) / 1e6,
      ),
    ),
  );
