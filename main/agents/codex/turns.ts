import type { Signal, TurnOutcome } from '../../../app/agent/signals';
import type { RolloutRecord } from './rollout-records';

type TurnEnd = Extract<RolloutRecord, { kind: 'turn-completed' | 'turn-aborted' }>;

export interface Turns {
  read(record: RolloutRecord): void;
  /** From the hook, since the rollout shows only a compaction that succeeded. */
  compactionStarted(cause: 'command' | 'automatic', at: number): void;
  isOpen(): boolean;
}

/**
 * Works out a thread's prompts, how its turns end and which compactions fail. Codex records `/compact` and the user's
 * own shell commands as turns too: those name no origin, and hold neither prompt nor output.
 */
export function createTurns(emit: (signal: Signal) => void): Turns {
  let open = false;
  let attributed = false;
  let conversed = false;
  let resetsAt: number | null = null;
  let compacting = false;
  let compactionEndedAt = 0;
  let lastEnd: TurnEnd | null = null;

  function failCompaction(end: TurnEnd): void {
    compacting = false;
    compactionEndedAt = end.at;
    emit({ type: 'compaction-failed', at: end.at, reason: end.kind === 'turn-completed' ? end.error : null });
  }

  function outcomeOf(end: TurnEnd): TurnOutcome | null {
    if (end.kind === 'turn-aborted') return { kind: 'interrupted' };
    if (end.error !== null) {
      return end.limited ? { kind: 'limited', reason: end.error, resetsAt } : { kind: 'failed', reason: end.error };
    }
    // Otherwise one of the user's hooks blocked the prompt.
    return conversed ? { kind: 'finished', reply: end.reply } : null;
  }

  function endTurn(end: TurnEnd): void {
    const outcome = outcomeOf(end);
    const isAgents = attributed || conversed;
    if (compacting || (outcome && !isAgents)) failCompaction(end);
    if (outcome && isAgents) emit({ type: 'turn-ended', at: end.at, outcome });
    lastEnd = end;
    open = false;
  }

  return {
    read(record) {
      switch (record.kind) {
        case 'turn-started':
          open = true;
          attributed = record.attributed;
          conversed = false;
          resetsAt = null;
          break;
        case 'prompt':
          conversed = true;
          emit({ type: 'prompt', at: record.at, text: record.text });
          break;
        case 'output':
          conversed = true;
          break;
        case 'count':
          resetsAt = record.resetsAt;
          break;
        case 'compacted':
          compacting = false;
          compactionEndedAt = record.at;
          break;
        case 'turn-completed':
        case 'turn-aborted':
          endTurn(record);
          break;
      }
    },
    compactionStarted(cause, at) {
      emit({ type: 'compaction-started', at, cause });
      // The rollout may have been read first.
      compacting = compactionEndedAt < at;
      if (compacting && lastEnd && lastEnd.at > at) failCompaction(lastEnd);
    },
    isOpen: () => open,
  };
}
