import type { Signal } from '../../../app/agent/signals';
import { RETRY } from '../../../app/protocol/chat';
import { MINUTE } from '../../../app/quantities';
import type { ChatRecord, Figures } from './records';

/** The API's documented default. No reply reports it. */
const CACHE_LIFETIME = 30 * MINUTE;

/** What a record tells the rules, whether it has just been written or is read after a crash. */
export function signalsOf(record: ChatRecord): Signal[] {
  const { at } = record;
  switch (record.type) {
    case 'prompt':
      return [{ type: 'prompt', text: record.text, at }];
    case 'retry':
      return [{ type: 'prompt', text: RETRY, at }];
    case 'spent':
      return [{ type: 'request', request: record.request, at }];
    case 'response':
      return [
        // Just before, since the rules take a size as old unless it is newer than the compaction.
        ...(record.compaction ? [compacted(record.compaction, 'automatic', at - 1)] : []),
        { type: 'context', tokens: record.size, estimated: record.size === null, at },
        { type: 'cache', lifetime: CACHE_LIFETIME, expiresAt: at + CACHE_LIFETIME, estimated: true, at },
      ];
    case 'compacted':
      return [compacted(record.compaction, record.cause, at)];
    case 'ended':
      return record.outcome ? [{ type: 'turn-ended', outcome: record.outcome, at }] : [];
    default:
      return [];
  }
}

function compacted({ before, after }: Figures, cause: 'command' | 'automatic', at: number): Signal {
  return { type: 'compacted', before, after, cause, at };
}
