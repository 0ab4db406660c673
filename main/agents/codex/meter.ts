import type { Signal } from '../../../app/agent/signals';
import type { RolloutRecord } from './rollout-records';

/** Codex reports 95% of a model's window as usable, and compacts at 90% of it whatever limit is set. */
const CEILING_OF_USABLE = 90 / 95;

const NO_USAGE_RECORDS = 'This version of Codex does not record each request, so Bellows cannot count its spend.';

export type Context = Extract<Signal, { type: 'context' }>;

export interface Meter {
  read(record: RolloutRecord): void;
  /** The newest size. */
  context(): Context | null;
}

/**
 * Works out a thread's context size, model and compactions from its records.
 *
 * Codex's own figure is the total of the last request. `token_count` gives it only once that request's tools have
 * finished, so it is taken from the usage record, which comes at once. A compaction writes a usage record too: what
 * marks a turn's own request is that the model's output comes before it.
 */
export function createMeter(emit: (signal: Signal) => void, known: Context | null = null): Meter {
  let context = known;
  let model: { name: string | null; window: number | null } = { name: null, window: null };
  let hasUsageRecords = false;
  let sawOutput = false;
  /** A request with no output: a compaction's, unless none follows. */
  let unexplained: { total: number; at: number } | null = null;
  /** A compaction whose resulting size is still to come. */
  let compactedAt: number | null = null;
  let cause: 'command' | 'automatic' = 'command';

  function measure(tokens: number, at: number): void {
    context = { type: 'context', at, tokens, estimated: false };
    emit(context);
  }

  function learnModel(at: number, name: string | null, window: number | null): void {
    const next = { name: name ?? model.name, window: window ?? model.window };
    if (next.name === model.name && next.window === model.window) return;
    model = next;
    const ceiling = next.window && Math.round(next.window * CEILING_OF_USABLE);
    if (next.name !== null) emit({ type: 'model', at, name: next.name, window: next.window, ceiling });
  }

  function endCompaction(after: number | null): void {
    if (compactedAt === null) return;
    const before = context?.tokens ?? null;
    context = { type: 'context', at: compactedAt, tokens: after, estimated: true };
    compactedAt = null;
    emit({ type: 'compacted', at: context.at, before, after, cause });
  }

  function read(record: RolloutRecord): void {
    const { at } = record;
    switch (record.kind) {
      case 'turn-started':
        cause = record.attributed ? 'automatic' : 'command';
        sawOutput = false;
        learnModel(at, null, record.window);
        break;
      case 'prompt':
        cause = 'automatic';
        break;
      case 'model':
        learnModel(at, record.name, null);
        break;
      case 'output':
        endCompaction(null);
        sawOutput = true;
        break;
      case 'usage':
        endCompaction(null);
        hasUsageRecords = true;
        unexplained = sawOutput ? null : { total: record.total, at };
        if (model.name === null) learnModel(at, record.request.model, null);
        if (sawOutput) measure(record.total, at);
        sawOutput = false;
        break;
      case 'count':
        learnModel(at, null, record.window);
        if (!record.measured) endCompaction(record.total);
        else if (!hasUsageRecords && sawOutput && record.total !== null) {
          emit({ type: 'limitation', at, reason: NO_USAGE_RECORDS });
          measure(record.total, at);
        }
        sawOutput = false;
        break;
      case 'compacted':
        unexplained = null;
        compactedAt = at;
        break;
      case 'turn-completed':
      case 'turn-aborted':
        endCompaction(null);
        if (unexplained && cause === 'automatic' && record.kind === 'turn-completed' && record.error === null) {
          measure(unexplained.total, unexplained.at);
        }
        unexplained = null;
        break;
    }
  }

  return { read, context: () => context };
}
