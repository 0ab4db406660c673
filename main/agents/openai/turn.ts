import type { TurnOutcome } from '../../../app/agent/signals';
import { messageOf } from '../../../app/refusal';
import type { Answer } from './api';
import { compact, compactionFailed, serverCompaction } from './compaction';
import { Fault } from './faults';
import { textOf } from './items';
import { toolRunner } from './tools';
import { apiOf, CLOSED, noteFailure, persist, type Work } from './work';

/** Far more than a question needs. It ends a model that goes round in circles on an agent with no cap. */
const MAX_REQUESTS = 100;

/** What has arrived of a response that is not recorded yet. */
interface Arriving {
  text: string;
  compacting: boolean;
}

/** Asks the model and runs its tools until it has answered, and records how that ended. It never throws. */
export async function runTurn(work: Work): Promise<void> {
  const { host, journal, signal } = work;
  const arriving: Arriving = { text: '', compacting: false };
  try {
    journal.add({ type: 'ended', outcome: await converse(work, arriving) });
  } catch (error) {
    if (arriving.compacting) compactionFailed(work, error);
    noteFailure(work, error);
    const stopped = signal.reason === CLOSED ? null : ({ kind: 'interrupted' } as const);
    journal.add({
      type: 'ended',
      outcome: signal.aborted ? stopped : failure(error, host.now()),
      partial: arriving.text,
      refused: error instanceof Fault && (error.kind === 'overflow' || error.kind === 'refused'),
    });
  }
}

async function converse(work: Work, arriving: Arriving): Promise<TurnOutcome> {
  const { host, journal, signal } = work;
  const threshold = host.threshold ?? Number.POSITIVE_INFINITY;
  let compactingHelps = true;

  for (let requests = 0; requests < MAX_REQUESTS; requests++) {
    if (!host.mayAsk()) return { kind: 'interrupted' };
    const { output, size } = await step(work, arriving);
    const { calls } = journal.history;
    if (calls.length === 0) return { kind: 'finished', reply: output.map(textOf).findLast(Boolean) ?? null };

    const run = toolRunner(host, signal);
    for (const call of calls) {
      const result = await run(call);
      signal.throwIfAborted();
      journal.add({ type: 'result', call: call.call_id, ...result });
    }
    // Between turns, the rules decide this.
    if (compactingHelps && (size ?? 0) >= threshold && !work.serverCompacts() && host.mayAsk()) {
      await compact(work, 'automatic');
      compactingHelps = (journal.history.size ?? threshold) < threshold;
    }
  }
  return {
    kind: 'failed',
    reason: `The model had not answered after ${MAX_REQUESTS} requests. Retry to let it go on.`,
  };
}

async function step(work: Work, arriving: Arriving): Promise<{ output: Answer['output']; size: number | null }> {
  const { host, journal } = work;
  const store = host.setup().chaining === 'previous-response';
  const since = journal.now();
  const listener = {
    text(more: string) {
      arriving.text += more;
      work.show({ reply: { text: arriving.text, since } });
    },
    compacting() {
      arriving.compacting = true;
      journal.tell({ type: 'compaction-started', cause: 'automatic' });
    },
  };
  const { id, output, tokens } = await persist(work, () => {
    const { items, seen, chain } = journal.history;
    const previous = store ? chain : null;
    const input = previous === null ? items : items.slice(seen);
    return apiOf(work, listener).respond({
      input,
      store,
      previous,
      threshold: work.serverCompacts() ? host.threshold : null,
    });
  });
  const compaction = await serverCompaction(work, output);
  const size = compaction ? compaction.after : tokens;
  journal.add({ type: 'response', output, stored: store ? id : null, size, compaction });
  if (arriving.compacting && !compaction) journal.tell({ type: 'compaction-failed', reason: null });
  Object.assign(arriving, { text: '', compacting: false });
  return { output, size };
}

function failure(error: unknown, now: number): TurnOutcome {
  const reason = messageOf(error);
  const wait = error instanceof Fault && error.kind === 'rate-limit' ? error.wait : null;
  return wait ? { kind: 'limited', reason, resetsAt: now + wait } : { kind: 'failed', reason };
}
