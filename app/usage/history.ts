import type { Usage } from '../agent/signals';
import { Refusal } from '../refusal';

/** The requests that share a day, a project, an agent, an account and a model. */
export interface UsageRow extends Required<Usage> {
  /** In the engine's time zone, as `2027-01-31`. */
  readonly day: string;
  /** Its folder. Empty when the records name none. */
  readonly project: string;
  /** Ids. The agent's is empty for a conversation that Bellows did not run. */
  readonly agent: string;
  readonly account: string;
  readonly model: string;
  readonly requests: number;
}

export interface UsageHistory {
  readonly rows: readonly UsageRow[];
  readonly today: string;
  /** By id. */
  readonly agentNames: Readonly<Record<string, string>>;
  readonly accountNames: Readonly<Record<string, string>>;
  /** What could not be read or kept, each as a sentence. */
  readonly warnings: readonly string[];
}

/** Both ends are included. */
export interface DayRange {
  readonly since?: string;
  readonly until?: string;
}

/** The local day that holds `time`. */
export function dayOf(time: number): string {
  const date = new Date(time);
  return new Date(Date.UTC(date.getFullYear(), date.getMonth(), date.getDate())).toISOString().slice(0, 10);
}

export function addDays(day: string, days: number): string {
  const date = new Date(day);
  date.setUTCDate(date.getUTCDate() + days);
  return date.toISOString().slice(0, 10);
}

/** Reads `2027-01-31`, `20270131`, `today`, `yesterday`, or `7d` for the first of the last seven days. */
export function parseDay(text: string, today: string): string {
  const tidied = text.trim().toLowerCase();
  if (tidied === 'today') return today;
  if (tidied === 'yesterday') return addDays(today, -1);
  const days = /^([1-9]\d{0,3})\s*d$/.exec(tidied)?.[1];
  if (days) return addDays(today, 1 - Number(days));
  const day = /^(\d{4})-?(\d\d)-?(\d\d)$/.exec(tidied)?.slice(1).join('-');
  if (day && !Number.isNaN(Date.parse(day)) && addDays(day, 0) === day) return day;
  throw new Refusal(`"${text}" is not a day. Write it as 2027-01-31, today, yesterday or 7d.`);
}

export function rowsWithin(rows: readonly UsageRow[], { since, until }: DayRange): UsageRow[] {
  return rows.filter(({ day }) => (!since || day >= since) && (!until || day <= until));
}
