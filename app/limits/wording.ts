import type { LimitWindow } from '../agent/signals';
import type { AccountView, PlanWindow } from '../protocol/accounts';
import type { AgentView } from '../protocol/views';
import { DEFAULT_ACCOUNT } from '../protocol/views';
import { DAY, formatDuration, formatSize, MINUTE } from '../quantities';
import { forecast } from './pace';
import { endOf, isUsedUp, type LimitNews, planWindow } from './readings';

/** `5 h`, `Week` or `Week (opus)`. Some providers count a minute short. */
export function windowLabel({ minutes, family }: Pick<PlanWindow, 'minutes' | 'family'>): string {
  const length = (minutes > 120 ? Math.round(minutes / 60) * 60 : minutes) * MINUTE;
  const label = length === 7 * DAY ? 'Week' : formatDuration(length);
  return family === null ? label : `${label} (${family})`;
}

/** Rounds down, so that a limit never appears to have been reached when it has not. */
export function formatPercent({ usedPercent }: LimitWindow): string {
  return `${Math.floor(usedPercent)}%`;
}

export function accountLabel(title: string, { name }: Pick<AccountView, 'name'>): string {
  return name === DEFAULT_ACCOUNT ? title : `${title} · ${name}`;
}

export function describeReset(window: PlanWindow, now: number): string {
  if (now >= endOf(window)) return 'Has reset since the last reading';
  return window.resetsAt === null ? 'Reset time unknown' : `Resets in ${formatDuration(window.resetsAt - now)}`;
}

export function describeAge({ readAt }: PlanWindow, now: number): string {
  return now - readAt < MINUTE ? 'just now' : `${formatDuration(now - readAt)} ago`;
}

/** Null once it has reset. */
export function describePace(window: PlanWindow, now: number): string | null {
  if (now >= endOf(window)) return null;
  if (isUsedUp(window)) return 'Used up';
  const outlook = forecast(window, now);
  if (outlook.kind === 'runs-out') return `Runs out in about ${formatDuration(outlook.at - now)} at this pace`;
  return outlook.kind === 'lasts' ? 'Lasts until its reset at this pace' : 'Too little recent use to tell a pace';
}

export function describeNews(
  account: string,
  { kind, window }: LimitNews,
  now: number,
): { title: string; body: string } {
  const limit = `${windowLabel(window).replace('Week', 'weekly')} limit`;
  if (kind === 'reset')
    return { title: `${account}: the ${limit} has reset`, body: 'It no longer holds its agents back.' };
  const view = planWindow(window);
  const pace = forecast(view, now).kind === 'unknown' ? '' : ` ${describePace(view, now)}.`;
  return {
    title: `${account}: ${formatPercent(window)} of the ${limit} is used`,
    body: `${describeReset(view, now)}.${pace}`,
  };
}

/** What stands in for the meters of an account that reports no plan. */
export function describeSpend({ id }: AccountView, agents: readonly AgentView[]): string {
  const tokens = agents.reduce((sum, agent) => sum + (agent.todayByAccount[id] ?? 0), 0);
  return `${formatSize(tokens)} tokens today`;
}
