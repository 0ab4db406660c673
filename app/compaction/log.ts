import { contextOf, type Usage } from '../agent/signals';
import type { LoggedCompaction } from '../protocol/compaction';
import type { Compaction } from '../protocol/views';
import { HOUR, SECOND } from '../quantities';
import { costOf, type Price, type PriceOverrides, priceOf } from '../usage/prices';

/** A CLI dates a compaction and its request apart, in different files. */
const CLOCK_SLACK = 2 * SECOND;

interface Request extends Usage {
  readonly at: number;
  readonly model: string;
}

/** What one agent's files hold, each oldest first. */
export interface AgentHistory {
  readonly compactions: readonly Compaction[];
  /** Its subagents' and its compactions' included. */
  readonly requests: readonly Request[];
  /** The context sizes that its own requests measured. */
  readonly readings: readonly { readonly at: number; readonly tokens: number }[];
  /** The largest context that its model can reach. */
  readonly ceiling: number | null;
}

type Figures = Omit<LoggedCompaction, 'agent'>;

/** What each compaction cost, and an estimate of what it saved. docs/cost.md gives the method. */
export function compactionLog(history: AgentHistory, prices: PriceOverrides): Figures[] {
  const { compactions, ceiling } = history;
  const { own, others } = separate(history);

  return compactions.map((compaction, index): Figures => {
    const next = firstAfter(own, compaction.at);
    const last = own[next - 1];
    const since = own.slice(next, firstAfter(own, compactions[index + 1]?.at ?? Number.POSITIVE_INFINITY));
    const before = compaction.before ?? (last ? contextOf(last) : null);
    const followed = withinReach(since, before ?? 0, ceiling);
    const known = { ...compaction, requestsAfter: followed.length };

    const request = compaction.carryOver ? null : requestOf(compaction, others, last, before ?? 0);
    if (request === undefined) return { ...known, cost: null, saving: null, unknown: 'Its request is not on record.' };
    const unpriced = [request ?? [], followed].flat().find(({ model }) => !priceOf(model, prices));
    const price = request && priceOf(request.model, prices);
    const cost = request ? price && costOf(request, price) : 0;
    if (cost === null || unpriced) return { ...known, cost, saving: null, unknown: `${unpriced?.model} has no price.` };
    if (before === null) return { ...known, cost, saving: null, unknown: 'The size before it is not on record.' };

    const [first] = followed;
    const { cacheLifetime } = compaction;
    const expired = first && last && cacheLifetime !== null && first.at - last.at > cacheLifetime;
    const uncompacted = { before, cacheLifetime, warm: !expired };
    return { ...known, cost, saving: avoided(followed, uncompacted, prices) - cost, unknown: null };
  });
}

/** The ledger does not say whose a request is. The conversation's own are those that measured its context. */
function separate({ requests, readings }: AgentHistory): { own: Request[]; others: Request[] } {
  const own: Request[] = [];
  const others: Request[] = [];
  let next = 0;
  for (const request of requests) {
    const sent = firstAfter(readings, request.at) - 1;
    const reading = sent >= next ? readings[sent] : undefined;
    // One CLI counts the reply in the context, and another does not.
    if (reading && [contextOf(request), contextOf(request) + request.output].includes(reading.tokens)) {
      // A cache's life runs from when the request was sent, which is the reading's time.
      own.push({ ...request, at: reading.at });
      next = sent + 1;
    } else others.push(request);
  }
  return { own, others };
}

/** A subagent may be at work meanwhile, so it is the request nearest in size to the context. */
function requestOf(
  { startedAt, at }: Compaction,
  others: readonly Request[],
  last: Request | undefined,
  before: number,
): Request | undefined {
  const from = (startedAt ?? last?.at ?? at) - CLOCK_SLACK;
  const distance = (request: Request): number => Math.abs(contextOf(request) - before);
  return others
    .slice(firstAfter(others, from), firstAfter(others, at + CLOCK_SLACK))
    .sort((a, b) => distance(a) - distance(b))[0];
}

/** Until the conversation was cleared, or would have been too large for the model had it not been compacted. */
function withinReach(requests: readonly Request[], before: number, ceiling: number | null): readonly Request[] {
  const start = requests[0] ? contextOf(requests[0]) : 0;
  const room = (ceiling ?? Number.POSITIVE_INFINITY) - before;
  const end = requests.findIndex((request) => contextOf(request) < start || contextOf(request) - start > room);
  return end < 0 ? requests : requests.slice(0, end);
}

/** How much more these requests would have cost with the old context. `warm`: its cache would have met the first. */
function avoided(
  requests: readonly Request[],
  { before, cacheLifetime, warm }: { before: number; cacheLifetime: number | null; warm: boolean },
  prices: PriceOverrides,
): number {
  const send = (tokens: number, cached: boolean, price: Price): number =>
    (tokens * (cached ? price.cacheRead : cacheLifetime === HOUR ? price.cacheWriteHour : price.cacheWrite)) / 1e6;
  const removed = requests[0] ? Math.max(0, before - contextOf(requests[0])) : 0;
  return requests.reduce((sum, request, index) => {
    const price = priceOf(request.model, prices);
    const previous = requests[index - 1];
    if (!price) return sum;
    if (previous) return sum + send(removed, request.cacheRead >= contextOf(previous) / 2, price);
    return sum + send(before, warm, price) - costOf({ ...request, output: 0 }, price);
  }, 0);
}

/** The index of the first entry later than `time`. */
function firstAfter(entries: readonly { readonly at: number }[], time: number): number {
  let [low, high] = [0, entries.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((entries[middle]?.at ?? time) <= time) low = middle + 1;
    else high = middle;
  }
  return low;
}
