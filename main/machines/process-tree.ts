import { setTimeout as sleep } from 'node:timers/promises';
import { type ProcessEntry, processTable } from './process-table';

/** How long a process has to end by itself. */
const GRACE = 2000;
const POLL = 25;

/** `roots`, whatever they lead, and everything below those, parents first. */
function below(table: readonly ProcessEntry[], roots: readonly number[]): ProcessEntry[] {
  const found = new Set(table.filter(({ pid }) => roots.includes(pid)));
  for (const { pid } of found) {
    for (const entry of table) if (entry.parent === pid || entry.leader === pid) found.add(entry);
  }
  return [...found];
}

export async function processTree(root: number): Promise<number[]> {
  return below(await processTable(), [root]).map(({ pid }) => pid);
}

/** Asks a process and its descendants to end, and kills those that have not after two seconds. */
export async function endProcessTree(root: number): Promise<void> {
  // Listed first, because a child loses its place in the tree when its parent ends.
  let alive = below(await processTable(), [root]);
  signal(alive, 'SIGTERM');
  // An interactive shell ignores SIGTERM, and ends on this.
  if (process.platform !== 'win32') signal(alive, 'SIGHUP');

  const killAt = Date.now() + GRACE;
  for (let wait = POLL; alive.length > 0 && Date.now() < killAt + GRACE; wait = Math.min(wait * 2, 8 * POLL)) {
    await sleep(wait);
    const table = await processTable();
    const same = table.filter((entry) =>
      alive.some(({ pid, started }) => pid === entry.pid && started === entry.started),
    );
    alive = below(
      table,
      same.map(({ pid }) => pid),
    );
    if (Date.now() >= killAt) signal(alive, 'SIGKILL');
  }
}

function signal(processes: readonly ProcessEntry[], name: NodeJS.Signals): void {
  for (const { pid } of processes) {
    try {
      process.kill(pid, name);
    } catch (error) {
      // It has ended already, or runs as another user through sudo.
      if (!['ESRCH', 'EPERM'].includes((error as NodeJS.ErrnoException).code ?? '')) throw error;
    }
  }
}
