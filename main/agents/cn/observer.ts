import { z } from 'zod';
import type { Observation, Observer } from '../adapter';
import { followInOrder } from '../shared/records/follow-in-order';
import { type KeyedRecord, openRecord } from '../shared/records/keyed-record';
import { reportChanges } from '../shared/screen/screen-activity';
import { callState, type Item, item } from './history';
import { savesPath } from './launch';
import { makeMeter, totals } from './meter';
import { readActivity, readEarlyEnd } from './screen';

/** What `cn-preload.cjs` notes when Continue saves. `earlier` is what the file held before this launch wrote to it. */
const saveLine = z.object({
  at: z.number(),
  number: z.number(),
  id: z.uuid(),
  earlier: z.array(item),
  added: z.array(item),
  ended: z.array(callState),
  totalsBefore: totals,
  totals,
});
type Save = z.infer<typeof saveLine>;

const isSummary = ({ conversationSummary }: Item): boolean => conversationSummary !== undefined;
const isLastReply = (said: Item): boolean =>
  said.message.role === 'assistant' && said.toolCallStates.length === 0 && !isSummary(said);

export function observe(observation: Observation): Observer {
  const { emit, env, known } = observation;
  const meter = makeMeter(Boolean(env.CONTINUE_USE_AI_SDK), known.model);
  const reportActivity = reportChanges(emit, readActivity);
  let shown: { readonly id: string; readonly record: KeyedRecord } | null = null;
  let midTurn = false;
  /** A summary is first saved like a turn's last reply, and only the save after it tells them apart. */
  let undecided: Save | null = null;
  let lastSummary: string | undefined;

  function take({ at, number, added, ended }: Save): void {
    const newest = added.at(-1);
    // In mid-turn Continue saves the summary, then the old history, then the summary again.
    if (newest && isSummary(newest) && newest.conversationSummary === lastSummary) return;
    if (added.length + ended.length > 0) shown?.record.add(`${at} ${number}`, { at, added, ended, midTurn });
    if (!newest) return;
    if (isSummary(newest)) {
      lastSummary = newest.conversationSummary;
      // The screen says "Compacting history" before every prompt, so only the result tells of one.
      emit({ type: 'compaction-started', cause: midTurn ? 'automatic' : 'command', at });
      emit({ type: 'compacted', before: null, after: null, at });
    } else if (newest.message.role === 'user') {
      midTurn = true;
      emit({ type: 'prompt', text: newest.message.content, at });
    } else if (isLastReply(newest)) {
      midTurn = false;
      emit({ type: 'turn-ended', outcome: { kind: 'finished', reply: newest.message.content }, at });
    }
  }

  followInOrder(observation, savesPath(observation), ['"id"'], async (line) => {
    const save = saveLine.parse(line);
    const { at, id, earlier, added } = save;
    if (undecided && !added.some(isSummary)) take(undecided);
    if (id !== shown?.id) {
      const record = await openRecord(observation, id);
      if (earlier.length > 0 && record.isEmpty()) record.add('earlier', { at, added: earlier, ended: [], midTurn });
      shown = { id, record };
      emit({ type: 'conversation', id, transcript: record.path, at });
    }
    for (const signal of meter(save)) emit(signal);
    undecided = added.slice(-1).some(isLastReply) ? save : null;
    if (!undecided) take(save);
  });

  return {
    screen(screen, at) {
      reportActivity(screen, at);
      const outcome = midTurn && readActivity(screen)?.activity === 'idle' && readEarlyEnd(screen);
      if (!outcome) return;
      midTurn = false;
      emit({ type: 'turn-ended', outcome, at });
    },
  };
}
