import type { Observation } from '../adapter';

/** How long hooks and the transcript may trail the session file before their silence means that Esc was pressed. */
const SILENCE = 1500;

export interface Compactions {
  started(cause: 'command' | 'automatic', at: number): void;
  /** An earlier engine saw one start, whose end may or may not have been read since. */
  inherited(since: number): void;
  /** It took effect. The transcript gives the sizes. */
  succeeded(at: number): void;
  failed(reason: string | null, at: number): void;
  /** A request other than the turn's own failed, which was the compaction's if none succeeds. */
  requestFailed(reason: string): void;
  /** The CLI became idle or made its next request, so no compaction from before `at` is still running. */
  movedOn(at: number): void;
}

/** Gives every compaction that starts an end, though the CLI says nothing when one is cancelled. */
export function trackCompactions(emit: Observation['emit']): Compactions {
  let running: { since: number; error: string | null; timer?: NodeJS.Timeout } | null = null;
  let endedAt = 0;
  let movedOnAt = 0;

  function end(at: number): void {
    endedAt = Math.max(endedAt, at);
    if (!running || at < running.since) return;
    clearTimeout(running.timer);
    running = null;
  }

  function failed(reason: string | null, at: number): void {
    end(at);
    emit({ type: 'compaction-failed', reason, at });
  }

  function movedOn(at: number): void {
    movedOnAt = Math.max(movedOnAt, at);
    const attempt = running;
    if (!attempt || at <= attempt.since) return;
    attempt.timer ??= setTimeout(() => failed(attempt.error, at), SILENCE).unref();
  }

  function begin(since: number): void {
    if (since <= endedAt) return;
    clearTimeout(running?.timer);
    running = { since, error: null };
    movedOn(movedOnAt);
  }

  return {
    failed,
    movedOn,
    succeeded: end,
    started(cause, at) {
      emit({ type: 'compaction-started', cause, at });
      begin(at);
    },
    inherited(since) {
      if (!running) begin(since);
    },
    requestFailed(reason) {
      if (running) running.error = reason;
    },
  };
}
