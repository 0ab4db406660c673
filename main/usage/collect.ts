import { MINUTE } from '../../app/quantities';
import { dayOf, type UsageRow } from '../../app/usage/history';
import { refresh } from './refresh';
import { COLUMN, RequestTable, ROW_LENGTH } from './request-table';
import { LEDGERS } from './scan';

/** Every time zone's midnight falls on a quarter of an hour. */
const QUARTER = 15 * MINUTE;

/** One account's config folder. */
export interface Source {
  readonly account: string;
  readonly kind: string;
  readonly folder: string;
}

export interface Collection {
  readonly home: string;
  readonly script: string;
  readonly sources: readonly Source[];
}

export interface Collected {
  /** `project` is the folder in which a conversation began. It is empty if only a ledger has the request. */
  readonly rows: readonly UsageRow[];
  readonly warnings: readonly string[];
}

type Sum = { -readonly [Field in keyof UsageRow]: UsageRow[Field] };

/** Brings the caches up to date and adds their requests up, each once. It blocks its thread. */
export async function collect({ home, script, sources }: Collection): Promise<Collected> {
  const warnings: string[] = [];
  const reading = { home, script, warn: (warning: string) => warnings.push(warning) };
  const table = new RequestTable();
  /** By row, from the first source that holds the request. */
  const accounts: string[] = [];
  const folders: string[] = [];
  for (const { account, kind, folder } of sources) {
    table.merge(await refresh(kind, folder, reading), (row, origin) => {
      accounts[row] ??= account;
      folders[row] ??= origin;
    });
  }
  const agents = new Map<number, string>();
  table.merge(await refresh(LEDGERS, home, reading), (row, origin) => {
    const [agent = '', account = ''] = origin.split('/');
    agents.set(row, agent);
    accounts[row] ??= account;
  });

  const { names, cells } = table.packed;
  const days = new Map<number, string>();
  const sums = new Map<string, Sum>();
  let sum: Sum | undefined;
  for (let row = 0; row < cells.length / ROW_LENGTH; row++) {
    const cell = (column: number): number => cells[row * ROW_LENGTH + column] ?? 0;
    const quarter = Math.floor(cell(COLUMN.at) / QUARTER);
    const day = days.get(quarter) ?? dayOf(cell(COLUMN.at));
    days.set(quarter, day);
    const project = folders[row] ?? '';
    const agent = agents.get(row) ?? '';
    const account = accounts[row] ?? '';
    const model = names[cell(COLUMN.model)] ?? '';
    // Neighbours mostly come from one conversation, which saves building a key for each.
    if (
      sum?.day !== day ||
      sum.project !== project ||
      sum.agent !== agent ||
      sum.account !== account ||
      sum.model !== model
    ) {
      const key = [day, project, agent, account, model].join('\0');
      sum = sums.get(key) ?? { day, project, agent, account, model, ...NOTHING };
      sums.set(key, sum);
    }
    sum.requests += 1;
    sum.input += cell(COLUMN.input);
    sum.cacheWrite += cell(COLUMN.cacheWrite);
    sum.cacheWriteHour += cell(COLUMN.cacheWriteHour);
    sum.cacheRead += cell(COLUMN.cacheRead);
    sum.output += cell(COLUMN.output);
  }
  return { rows: [...sums.values()], warnings };
}

const NOTHING = { requests: 0, input: 0, cacheWrite: 0, cacheWriteHour: 0, cacheRead: 0, output: 0 };
