import { setTimeout as sleep } from 'node:timers/promises';
import { type ProcessEntry, processTable } from './process-table';

/** How long a process has to end by itself. */
const GRACE = 2000;
const POLL = 25;

/** The processes of one machine. */
export interface Processes {
  readonly platform: NodeJS.Platform;
  table(): Promise<ProcessEntry[]>;
  /** Passes over any that has ended, or runs as another user through sudo. */
  signal(pids: readonly number[], name: NodeJS.Signals): void | Promise<void>;
}

const here: Processes = {
  platform: process.platform,
  table: processTable,
  signal(pids, name) {
    for (const pid of pids) {
      try {
        process.kill(pid, name);
      } catch (error) {
        if (!['ESRCH', 'EPERM'].includes((error as NodeJS.ErrnoException).code ?? '')) throw error;
      }
    }
  },
};

/** `roots`, whatever they lead, and everything below those, parents first. */
function below(table: readonly ProcessEntry[], roots: readonly number[]): ProcessEntry[] {
  const found = new Set(table.filter(({ pid }) => roots.includes(pid)));
  for (const { pid } of found) {
    for (const entry of table) if (entry.parent === pid || entry.leader === pid) found.add(entry);
  }
  return [...found];
}

export async function processTree(root: number, on = here): Promise<number[]> {
  return below(await on.table(), [root]).map(({ pid }) => pid);
}

export async function stampOf(pid: number, on: Processes): Promise<string | undefined> {
  return (await on.table()).find((entry) => entry.pid === pid)?.started;
}

/** Asks a process and its descendants to end, and kills those that have not after two seconds. */
export async function endProcessTree(root: number, on = here): Promise<void> {
  // Listed first, because a child loses its place in the tree when its parent ends.
  let alive = below(await on.table(), [root]);
  const signal = async (name: NodeJS.Signals): Promise<void> =>
    on.signal(
      alive.map(({ pid }) => pid),
      name,
    );
  await signal('SIGTERM');
  // An interactive shell ignores SIGTERM, and ends on this.
  if (on.platform !== 'win32') await signal('SIGHUP');

  const killAt = Date.now() + GRACE;
  for (let wait = POLL; alive.length > 0 && Date.now() < killAt + GRACE; wait = Math.min(wait * 2, 8 * POLL)) {
    await sleep(wait);
    const table = await on.table();
    const same = table.filter((entry) =>
      alive.some(({ pid, started }) => pid === entry.pid && started === entry.started),
    );
    alive = below(
      table,
      same.map(({ pid }) => pid),
    );
    if (Date.now() >= killAt) await signal('SIGKILL');
  }
}
