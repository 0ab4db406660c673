import type { Cap } from '../protocol/views';
import { formatDollars, formatSize } from '../quantities';
import { resolveSetting, type Scope, type ScopedValues } from '../settings/resolve';
import type { PriceOverrides } from '../usage/prices';
import { type ByModel, counted, dollarsOf, tokensOf } from './tally';

/** The share of a cap at which the user is warned. */
const WARN_AT = 0.8;

export const capKinds = [
  { key: 'budget.tokens', scope: 'agent', unit: 'tokens' },
  { key: 'budget.dollars', scope: 'agent', unit: 'dollars' },
  { key: 'budget.dailyTokens', scope: 'project', unit: 'tokens' },
  { key: 'budget.dailyDollars', scope: 'project', unit: 'dollars' },
] as const;

/** The caps of one scope that are set for `subject`, each with how much of it `spent` uses. */
export function capsOf(
  scope: (typeof capKinds)[number]['scope'],
  subject: Scope,
  spent: readonly ByModel[],
  settings: { readonly scopes: readonly ScopedValues[]; readonly prices: PriceOverrides },
): Cap[] {
  return capKinds.flatMap(({ key, unit, ...kind }): Cap[] => {
    const limit = kind.scope === scope ? resolveSetting(key, settings.scopes, subject).value : null;
    if (limit === null) return [];
    const cap = { key, scope, unit, limit };
    if (unit === 'tokens') return [{ ...cap, used: total(spent.map(tokensOf).map(counted)), unpriced: null }];
    const costs = spent.map((each) => dollarsOf(each, settings.prices));
    const unpriced = costs.find((cost) => cost.unpriced)?.unpriced ?? null;
    return [{ ...cap, used: total(costs.map((cost) => cost.dollars)), unpriced }];
  });
}

function total(amounts: readonly number[]): number {
  return amounts.reduce((sum, amount) => sum + amount, 0);
}

/** The cap that pauses the agent. One that can no longer be measured does, since the user asked for a limit. */
export function reachedCap(caps: readonly Cap[]): Cap | undefined {
  return caps.find((cap) => cap.used >= cap.limit || cap.unpriced !== null);
}

export function isNear(cap: Cap): boolean {
  return cap.used >= cap.limit * WARN_AT;
}

export function formatAmount(unit: Cap['unit'], amount: number): string {
  return unit === 'dollars' ? formatDollars(amount) : formatSize(amount);
}

const BUDGET_OF = {
  agent: 'its budget',
  family: 'the budget that they share',
  project: "its project's budget for today",
};

/** One sentence on how a cap stands. */
export function describeCap({ scope, owner, unit, limit, used, unpriced }: Cap): string {
  const whose = BUDGET_OF[scope];
  if (unpriced) return `${unpriced} has no price, so ${whose} in dollars cannot be kept. Set a price, or cap tokens.`;
  const amounts = `${formatAmount(unit, used)} of ${formatAmount(unit, limit)}${unit === 'tokens' ? ' tokens' : ''}`;
  const family = scope === 'family' ? 'It and the agents above and beside it have' : 'It and the agents under it have';
  return `${owner ? family : 'It has'} used ${amounts}, ${whose}.`;
}
