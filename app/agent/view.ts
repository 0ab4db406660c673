import { dollarsOf, spentToday, todayByAccount, tokensOf } from '../budget/tally';
import { type CompactionPolicy, limitChange, thresholdInForce } from '../compaction/policy';
import { worktreeView } from '../git/reduce';
import type { Worktree } from '../protocol/git';
import type { AgentView } from '../protocol/views';
import type { PriceOverrides } from '../usage/prices';
import type { Decision } from './decide';
import type { Facts } from './facts';
import { detailOf, stateOf } from './state';

/** Enough for a line in the sidebar or a notification. */
const REPLY_PREVIEW = 300;

/** What the user chose about an agent, which no launch changes. */
export type AgentRecord = Pick<
  AgentView,
  | 'id'
  | 'name'
  | 'kind'
  | 'machine'
  | 'cwd'
  | 'project'
  | 'clone'
  | 'account'
  | 'args'
  | 'backend'
  | 'parent'
  | 'createdAt'
  | 'archived'
> & { readonly worktree: Worktree | null };

export function viewOf(
  record: AgentRecord,
  facts: Facts,
  policy: CompactionPolicy,
  decision: Decision,
  { stateSince, prices, now }: { stateSince: number; prices: PriceOverrides; now: number },
): AgentView {
  const { context, cache, launch, tally, caps } = facts;
  const { dollars, unpriced } = dollarsOf(tally.lifetime, prices);
  return {
    ...record,
    worktree: worktreeView(record.worktree, facts.worktree),
    reviewing: facts.review?.author ?? null,
    backend: launch?.backend ?? record.backend,
    pid: launch?.pid ?? null,
    state: stateOf(facts),
    stateSince,
    detail: detailOf(facts),
    disconnected: facts.link !== null,
    unread: facts.unread,
    finishedAt: facts.turn?.promptAt ? null : facts.lastTurnEndedAt || null,
    lastReply: facts.lastReply?.slice(0, REPLY_PREVIEW) ?? null,
    conversation: facts.conversation?.id ?? null,
    model: facts.model?.name ?? null,
    context:
      context && context.tokens !== null
        ? { ...context, tokens: context.tokens, window: facts.model?.window ?? null }
        : null,
    threshold: thresholdInForce(facts, policy),
    cache: cache && { lifetime: cache.lifetime, expiresAt: cache.expiresAt, estimated: cache.estimated },
    spend: tokensOf(tally.lifetime),
    spendToday: tokensOf(spentToday(tally, now)),
    todayByAccount: todayByAccount(tally, now),
    cost: unpriced ? null : dollars,
    budget: caps.find((cap) => cap.scope !== 'project') ?? null,
    caps,
    compactions: facts.compactions,
    outlook: decision.outlook,
    notes: facts.notes,
    limitApplies: limitChange(facts, policy) === null ? null : limitApplies(facts),
    carryOverWaits: decision.carryOverWaits,
    summary: facts.summary?.text ?? null,
    hooks: launch?.hooks ?? false,
    title: facts.lineage?.title ?? null,
    queue: facts.queue,
    queueWaits: decision.queueWaits,
    limitations: facts.limitations,
    cliChoices: facts.cliChoices,
    mcpServers: launch?.mcpServers ?? [],
  };
}

function limitApplies({ background, turn, box }: Facts): AgentView['limitApplies'] {
  if (background.shells > 0 || background.subagents > 0) return 'after-background';
  if (turn) return 'after-turn';
  return box.value === 'draft' ? 'next-message' : 'now';
}
