import { DAY, HOUR, MINUTE } from '../../../app/quantities';
import { PRICE_TABLE } from '../../../app/usage/price-table';
import { costOf } from '../../../app/usage/prices';
import { simulate } from '../../unit/rules/simulation';
import {
  AFTER_COMPACTING,
  LONG_PAUSE,
  type Policy,
  PREAMBLE,
  type Provider,
  REREADING,
  SUMMARISING,
} from './assumptions';
import type { Request, Turn } from './days';

export interface Bill {
  total: number;
  /** From each message after a long pause to the end of its first request of new work. */
  comingBack: number;
  compactions: number;
}

/** Plays the CLI and the provider through one day. The real rules decide every compaction between turns. */
export function replay(day: Turn[], provider: Provider, policy: Policy, rereads: number): Bill {
  const { model, lifetime, estimated, ceiling } = provider;
  const sim = simulate(policy.values(provider)).emit({ type: 'model', name: model, window: null, ceiling });
  const bill = { total: 0, comingBack: 0, compactions: 0 };
  let context = PREAMBLE;
  let cache = { tokens: 0, expiresAt: 0 };
  let rereadsOwed = 0;

  function pay({ added, output }: Request) {
    const sent = context + added;
    const cacheRead = sim.now <= cache.expiresAt ? cache.tokens : 0;
    const cacheWrite = sent - cacheRead;
    const cacheWriteHour = lifetime === HOUR ? cacheWrite : 0;
    bill.total += costOf({ input: 0, cacheRead, cacheWrite, cacheWriteHour, output }, PRICE_TABLE[model]);
    cache = { tokens: sent, expiresAt: sim.now + lifetime };
    context = sent + output;
  }

  function compact(cause: 'command' | 'automatic') {
    const before = context;
    pay(SUMMARISING);
    sim.emit({ type: 'activity', activity: 'working' }, { type: 'compaction-started', cause }).pass(SUMMARISING.takes);
    context = AFTER_COMPACTING;
    cache.tokens = PREAMBLE;
    rereadsOwed = rereads;
    bill.compactions++;
    sim.emit({ type: 'compacted', before, after: context }).pass(1);
    if (cause === 'command') sim.emit({ type: 'activity', activity: 'idle' });
  }

  function ask(request: Request) {
    pay(request);
    sim.emit({ type: 'context', tokens: cache.tokens, estimated: false });
    sim.emit({ type: 'cache', lifetime, expiresAt: cache.expiresAt, estimated }).pass(request.takes);
  }

  /** Lets time pass from one decision to the next, and obeys the compact command. */
  function wait(until: number, over = () => false) {
    while (sim.facts.compaction?.phase === 'typed' || (sim.now < until && !over())) {
      if (sim.facts.compaction?.phase === 'typed') compact('command');
      else sim.pass(Math.min(sim.decision.wakeAt ?? until, until) - sim.now);
    }
  }

  function stayAway(duration: number, asleep: boolean) {
    const end = sim.now + duration;
    const unwatched = asleep || policy.onReturn === 'all';
    wait(unwatched ? Math.min(end, sim.now + MINUTE) : end);
    // No timer fires, and the rules next hear of the user's message.
    sim.now = Math.max(sim.now, end);
  }

  function send(queued: boolean) {
    if (policy.onReturn === 'all' || (policy.onReturn === 'queued' && queued)) {
      const typed = () => sim.facts.queue[0].status === 'sending';
      sim.emit({ type: 'message-queued', id: 'message', text: 'go' });
      wait(sim.now + HOUR, typed);
      if (!typed()) throw new Error(`A message was never delivered: ${sim.decision.queueWaits}`);
    }
    sim.emit({ type: 'prompt', text: 'go' }, { type: 'activity', activity: 'working' });
  }

  for (const { after, asleep, queued, requests } of day) {
    stayAway(after, asleep);
    const spent = bill.total;
    send(queued);
    for (const request of requests) {
      if (context >= (sim.facts.launch?.midTurnAt ?? ceiling)) compact('automatic');
      for (; rereadsOwed > 0; rereadsOwed--) ask(REREADING);
      ask(request);
      if (after >= LONG_PAUSE && request === requests[0]) bill.comingBack += bill.total - spent;
    }
    sim.emit(
      { type: 'turn-ended', outcome: { kind: 'finished', reply: null } },
      { type: 'activity', activity: 'idle' },
    );
  }
  stayAway(DAY, false);

  if (sim.facts.compactions.length !== bill.compactions || sim.facts.notes.length > 0) {
    throw new Error('The rules and the simulated CLI disagree about which compactions happened.');
  }
  return bill;
}
