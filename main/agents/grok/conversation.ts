import { z } from 'zod';
import { parseJson } from '../../machines/json-lines';
import type { Observation } from '../adapter';
import { pathsOf } from '../shared/records/paths';
import { conversationFolder, TRANSCRIPT } from './locations';
import { compactionOf, outcomeOf, UPDATE_MARKERS, updateLine } from './updates';

const UNCOUNTED = 'Its spend is a lower bound: Grok does not record the tokens of a compaction.';

const summaryFile = z.object({ current_model_id: z.string() });
const signalsFile = z.object({ contextWindowTokens: z.number().positive() });

export interface FollowedConversation {
  readonly id: string;
  model(): string;
  stop(): Promise<void>;
}

/** Reports the conversation that the pane has shown `since`: its model, turns and compactions. */
export async function followConversation(
  observation: Observation,
  id: string,
  since: number,
): Promise<FollowedConversation | null> {
  const { machine, emit } = observation;
  const folder = await conversationFolder(observation, id);
  if (!folder) return null;
  const path = (name: string): string => pathsOf(observation).join(folder, name);
  const read = async (name: string): Promise<unknown> => parseJson((await machine.readText(path(name))) ?? '');

  let model = 'unknown';
  async function readModel(): Promise<void> {
    const summary = summaryFile.safeParse(await read('summary.json')).data;
    const window = signalsFile.safeParse(await read('signals.json')).data?.contextWindowTokens ?? null;
    if (!summary) return;
    model = summary.current_model_id;
    emit({ type: 'model', name: model, window, ceiling: null, at: since });
  }

  emit({ type: 'conversation', id, transcript: path(TRANSCRIPT), at: since });
  await readModel();
  const stops = [
    observation.watch(path('summary.json'), readModel),
    observation.watch(path('signals.json'), readModel),
    observation.follow(path(TRANSCRIPT), UPDATE_MARKERS, reportUpdates(emit, since)),
  ];
  return {
    id,
    model: () => model,
    async stop() {
      for (const stop of stops) await stop();
    },
  };
}

function reportUpdates(emit: Observation['emit'], since: number): (record: unknown) => void {
  let reply = '';
  return (record) => {
    const line = updateLine.safeParse(record).data?.params;
    if (!line) return;
    const { update } = line;
    const { agentTimestampMs: at, turnStartMs, totalTokens } = line._meta;
    // The transcript has only the CLI's running estimate, dated here so that any measurement of that turn outranks it.
    if (at < since && totalTokens && turnStartMs) {
      emit({ type: 'context', tokens: totalTokens, estimated: true, at: turnStartMs });
    }
    switch (update.sessionUpdate) {
      case 'user_message_chunk':
        reply = '';
        return emit({ type: 'prompt', text: update.content.text, at });
      case 'agent_message_chunk':
        reply += update.content.text;
        return;
      case 'tool_call':
        reply = '';
        return;
      case 'turn_completed':
        return emit({ type: 'turn-ended', outcome: outcomeOf(update, reply), at });
      case 'auto_compact_started':
        return emit({ type: 'compaction-started', cause: 'automatic', at });
      case 'auto_compact_failed':
        return emit({ type: 'compaction-failed', reason: update.error ?? 'Grok gave no reason', at });
      case 'auto_compact_completed': {
        const compaction = compactionOf(update);
        // The command's start is not recorded, and a queued `/compact` waits for it.
        if (compaction.cause === 'command') emit({ type: 'compaction-started', cause: 'command', at });
        if (at >= since) emit({ type: 'limitation', reason: UNCOUNTED, at });
        return emit({ type: 'compacted', ...compaction, at });
      }
    }
  };
}
