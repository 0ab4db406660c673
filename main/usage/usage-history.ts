import { DEFAULT_ACCOUNT } from '../../app/protocol/views';
import { dayOf, type UsageHistory } from '../../app/usage/history';
import { histories } from '../agents/histories';
import { adapters } from '../agents/registry';
import { storedAccounts } from '../engine/accounts/stored';
import { projectOf } from '../engine/folders';
import type { Machine } from '../machines/machine';
import { homeFolder } from '../machines/variable';
import type { Collected, Source } from './collect';

export interface KnownAgent {
  readonly id: string;
  readonly name: string;
  readonly project: string;
  readonly account: string;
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
  const accounts = await accountsOf(home, machine);
  const { rows, warnings } = await collect(accounts);
  const folders = [...new Set(rows.map((row) => row.project))].filter(Boolean);
  // A folder may be on a disk that is gone, or closed to us. It is then its own project.
  const roots = await Promise.all(folders.map((folder) => projectOf(machine, folder).catch(() => folder)));
  const projects = new Map(folders.map((folder, index) => [folder, roots[index]]));
  const known = new Map(agents.map((agent) => [agent.id, agent]));
  return {
    rows: rows.map((row) => {
      const agent = known.get(row.agent);
      const project = agent?.project ?? projects.get(row.project) ?? '';
      return { ...row, project, account: row.account || (agent?.account ?? '') };
    }),
    today: dayOf(now),
    agentNames: Object.fromEntries(agents.map(({ id, name }) => [id, name])),
    accountNames: Object.fromEntries(accounts.map(({ account, name }) => [account, name])),
    warnings,
  };
}

async function accountsOf(home: string, machine: Machine): Promise<(Source & { name: string })[]> {
  const env = await machine.environment();
  const place = { machine, env, cwd: homeFolder(machine.platform, env) ?? home };
  const stored = storedAccounts(home);
  return adapters.flatMap(({ kind, title, accounts }) => {
    if (!accounts || !histories[kind]) return [];
    const own = { id: kind, name: DEFAULT_ACCOUNT, folder: accounts.folder(place) };
    // The default comes last: in the terminal of an agent, the variables name that agent's account's folder.
    return [...stored.filter((account) => account.kind === kind), own].map(({ id, name, folder }) => ({
      account: id,
      name: `${title} (${name})`,
      kind,
      folder,
    }));
  });
}
