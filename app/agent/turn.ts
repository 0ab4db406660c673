import { MINUTE, SECOND } from '../quantities';
import type { AgentEvent } from './events';
import { type Facts, isHistory, isStale, type Turn } from './facts';

/** Covers the transcript's lag behind the status report, and the moment of idleness between two queued turns. */
const SETTLE = 250;
/** The longest that an idle CLI stays `working` for want of its turn's outcome or size. */
const SETTLE_AT_MOST = 2 * SECOND;
/** A CLI also records prompts that start no work, such as a note on resuming. */
const BEGINS_WITHIN = 5 * SECOND;
/** How long a limit that names no reset holds the agent. */
const UNKNOWN_RESET = 5 * MINUTE;

const unprompted: Turn = { promptAt: null, end: null };

/** Whether the agent is at work, and how its work ended. */
export function reduceTurn(facts: Facts, event: AgentEvent): Partial<Facts> | undefined {
  const { turn } = facts;
  switch (event.type) {
    case 'activity': {
      if (isStale(facts, event.at)) return undefined;
      const blocked = event.activity === 'blocked';
      if (event.at < facts.activity.at) {
        return blocked && facts.activity.value === 'blocked' && event.ask ? { ask: event.ask } : undefined;
      }
      return {
        activity: { value: event.activity, at: event.at },
        ask: blocked ? (event.ask ?? facts.ask) : null,
        turn: event.activity === 'working' ? (turn ?? unprompted) : turn,
      };
    }
    case 'background': {
      if (isStale(facts, event.at) || event.at < facts.background.at) return undefined;
      const { subagents, shells, at } = event;
      return { background: { subagents, shells, at }, turn: subagents > 0 ? (turn ?? unprompted) : turn };
    }
    case 'prompt':
      if (isPast(facts, event.at)) return undefined;
      return { turn: { promptAt: Math.max(event.at, turn?.promptAt ?? 0), end: null }, error: null };
    case 'turn-ended': {
      const { at, outcome } = event;
      const reply = outcome.kind === 'finished' && outcome.reply;
      // Catching up reads a conversation to its end, forgets it for one that came between, and reads it again.
      if (reply && facts.lastReply === null && at === facts.lastTurnEndedAt && !isHistory(facts, at)) {
        return { lastReply: reply };
      }
      if (isPast(facts, at) || at < (turn?.promptAt ?? 0)) return undefined;
      return {
        turn: { ...(turn ?? unprompted), end: { at, outcome } },
        lastTurnEndedAt: at,
        lastOutcome: { kind: outcome.kind, replied: Boolean(reply) },
        cutShort: false,
        lastReply: reply || facts.lastReply,
      };
    }
    case 'turn-settled':
      return { turn: null, lastSettledAt: event.at, ...(turn?.end && conclusion(turn.end)) };
    case 'limit-reset':
      return { error: null };
    case 'launching':
    case 'exited': {
      const error = event.type === 'launching' && facts.error?.kind === 'failed' ? null : facts.error;
      const unfinished = (turn?.promptAt && !turn.end) || facts.background.subagents > 0;
      return { error, ...(unfinished ? { cutShort: true, unread: true } : turn?.end && conclusion(turn.end)) };
    }
    case 'key':
    case 'read':
    case 'message-queued':
      return facts.unread ? { unread: false } : undefined;
    default:
      return undefined;
  }
}

function isPast(facts: Facts, at: number): boolean {
  return isStale(facts, at) || isHistory(facts, at) || at <= facts.lastTurnEndedAt;
}

function conclusion({ at, outcome }: NonNullable<Turn['end']>): Partial<Facts> {
  if (outcome.kind === 'interrupted') return { error: null };
  return { unread: true, error: outcome.kind === 'finished' ? null : { ...outcome, at } };
}

/** When the open turn will count as over, if nothing more happens. Null while it plainly goes on. */
export function settlesAt({ turn, activity, background, context }: Facts): number | null {
  if (!turn || activity.value !== 'idle' || background.subagents > 0) return null;
  const { promptAt, end } = turn;
  // An idle report from before the prompt says nothing about this turn, unless no other ever follows.
  if (promptAt !== null && !end && activity.at < promptAt) return promptAt + BEGINS_WITHIN;
  const sized = end?.outcome.kind !== 'finished' || (context?.at ?? 0) >= (promptAt ?? 0);
  const complete = promptAt === null || (end !== null && sized);
  return Math.max(activity.at, background.at, end?.at ?? 0) + (complete ? SETTLE : SETTLE_AT_MOST);
}

/** When the usage limit that holds the agent lifts. */
export function limitLiftsAt({ error }: Facts): number | null {
  return error?.kind === 'limited' ? (error.resetsAt ?? error.at + UNKNOWN_RESET) : null;
}
