import type { Facts } from '../agent/facts';
import { hasFinished } from '../agent/finished';
import type { Relay } from '../protocol/orchestration';

export const MAX_ROUNDS = 50;

interface Member {
  readonly record: { readonly name: string };
  readonly facts: Facts;
}

export interface Pass {
  /** An agent's id. */
  readonly to: string;
  readonly text: string;
  /** Null after its last round. */
  readonly next: Relay | null;
}

const passesPerRound = ({ back }: Relay): number => (back ? 2 : 1);
const isAnswering = ({ back, passed }: Relay): boolean => back && passed % 2 === 1;

/** The reply that is ready to go, if one is. */
export function planPass(relay: Relay, from: Member, to: Member): Pass | null {
  const answering = isAnswering(relay);
  const { record, facts } = answering ? to : from;
  const { lastOutcome, lastReply, lastTurnEndedAt } = facts;
  if (!hasFinished(facts) || !lastOutcome?.replied || lastTurnEndedAt <= relay.since) return null;
  const passed = relay.passed + 1;
  const since = Math.max(from.facts.lastTurnEndedAt, relay.back ? to.facts.lastTurnEndedAt : 0);
  return {
    to: answering ? relay.from : relay.to,
    // It starts with our own words, so that no note or reply is taken for a slash command.
    text: [`Passed on from the agent "${record.name}".`, answering ? '' : relay.note, lastReply]
      .filter(Boolean)
      .join('\n\n'),
    next: passed < relay.rounds * passesPerRound(relay) ? { ...relay, passed, since } : null,
  };
}

export function describeRelay(relay: Relay, nameOf: (id: string) => string): string {
  const [from, to] = [nameOf(relay.from), nameOf(relay.to)];
  const round = Math.floor(relay.passed / passesPerRound(relay)) + 1;
  const waitsFor = isAnswering(relay) ? to : from;
  return `${from} ${relay.back ? '⇄' : '→'} ${to}: round ${round} of ${relay.rounds}, waiting for ${waitsFor}`;
}
