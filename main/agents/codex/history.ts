import { z } from 'zod';
import { parseJson } from '../../machines/json-lines';
import type { History } from '../histories';
import { parseRecord } from './rollout-records';

const opening = z.object({
  type: z.literal('session_meta'),
  payload: z.object({ cwd: z.string(), history_base: z.unknown().optional(), forked_from_id: z.unknown().optional() }),
  ordinal: z.number().optional(),
});

const figures = z.record(z.string(), z.unknown());
const tokenCount = z.object({
  timestamp: z.string(),
  payload: z.object({ info: z.object({ last_token_usage: figures, total_token_usage: figures }) }),
});

/**
 * Old versions write no usage record, only a count, which they repeat, and copy into forks. It has no id, so its
 * figures and the thread's running total serve as one.
 */
function asUsageRecord(json: unknown, model: string | undefined): unknown {
  const { data } = tokenCount.safeParse(json);
  if (!data) return null;
  const { info } = data.payload;
  const payload = { thread_id: '', response_id: JSON.stringify(info), model, usage: info.last_token_usage };
  return { timestamp: data.timestamp, type: 'token_usage_record', payload };
}

export const codexHistory: History = {
  folders: ['sessions', 'archived_sessions'],
  // YYYY/MM/DD
  depth: 3,
  fileName: /^rollout-.*\.jsonl(\.zst)?$/,
  reader: (_path, memory, found) => ({
    markers: ['"token_usage_record"', '"token_count"', '"session_meta"', '"turn_context"'],
    line(bytes) {
      const json = parseJson(bytes.toString().trimStart());
      let record = parseRecord(json);
      if (!record) {
        const { data } = opening.safeParse(json);
        memory.origin ??= data?.payload.cwd;
        // A fork or a rewind may repeat a count whose usage record is in the rollout that it builds on.
        const inherits = data?.payload.history_base || data?.payload.forked_from_id;
        if (inherits && data?.ordinal !== undefined) memory.itemised = true;
      } else if (record.kind === 'model') memory.model = record.name;
      else if (record.kind === 'usage') memory.itemised = true;
      else if (record.kind === 'count' && record.measured && !memory.itemised) {
        record = parseRecord(asUsageRecord(json, memory.model));
      }
      if (record?.kind === 'usage') found(record.request, record.at);
    },
  }),
};
