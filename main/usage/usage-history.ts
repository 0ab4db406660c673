import { DEFAULT_ACCOUNT } from '../../app/protocol/views';
import { dayOf, type UsageHistory } from '../../app/usage/history';
import { histories } from '../agents/histories';
import { adapters } from '../agents/registry';
import { type StoredAccount, storedAccounts } from '../engine/accounts/stored';
import { projectOf } from '../machines/folders';
import type { Machine } from '../machines/machine';
import { homeFolder } from '../machines/variable';
import type { Collected, Source } from './collect';

export interface KnownAgent {
  readonly id: string;
  readonly name: string;
  readonly project: string;
}

export interface UsageQuery {
  /** The data folder. */
  readonly home: string;
  readonly machine: Machine;
  readonly agents: readonly KnownAgent[];
  readonly now: number;
  /** Does the reading, on whichever thread suits the host. */
  collect(sources: readonly Source[]): Promise<Collected>;
}

/** What every account's CLI has recorded, placed in its project and with the names that the user knows. */
export async function usageHistory({ home, machine, agents, now, collect }: UsageQuery): Promise<UsageHistory> {
  const accounts = storedAccounts(home);
  const { rows, warnings } = await collect(await sourcesOf(accounts, home, machine));
  const folders = [...new Set(rows.map((row) => row.project))].filter(Boolean);
  // A folder may be on a disk that is gone, or closed to us. It is then its own project.
  const roots = await Promise.all(folders.map((folder) => projectOf(machine, folder).catch(() => folder)));
  const projects = new Map(folders.map((folder, index) => [folder, roots[index]]));
  const known = new Map(agents.map((agent) => [agent.id, agent]));
  return {
    rows: rows.map((row) => ({ ...row, project: known.get(row.agent)?.project ?? projects.get(row.project) ?? '' })),
    today: dayOf(now),
    agentNames: Object.fromEntries(agents.map(({ id, name }) => [id, name])),
    accountNames: namesOf(accounts),
    warnings,
  };
}

function namesOf(stored: readonly StoredAccount[]): Record<string, string> {
  const names = adapters.flatMap(({ kind, title, accounts }) => [
    [kind, accounts ? `${title} (${DEFAULT_ACCOUNT})` : title],
    ...stored.filter((account) => account.kind === kind).map(({ id, name }) => [id, `${title} (${name})`]),
  ]);
  return Object.fromEntries(names);
}

async function sourcesOf(stored: readonly StoredAccount[], home: string, machine: Machine): Promise<Source[]> {
  const env = await machine.environment();
  const place = { machine, env, cwd: homeFolder(machine.platform, env) ?? home };
  return adapters.flatMap(({ kind, accounts }) => {
    if (!accounts || !histories[kind]) return [];
    const own = { id: kind, folder: accounts.folder(place) };
    const here = stored.filter((account) => account.kind === kind && account.machine === null);
    // The default comes last: in the terminal of an agent, the variables name that agent's account's folder.
    return [...here, own].map(({ id, folder }) => ({ account: id, kind, folder }));
  });
}
