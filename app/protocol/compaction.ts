import { z } from 'zod';
import { agent, message, nothing, ofAgent } from './params';

export const compactionCalls = {
  /** Compacts as soon as typing is safe. During a notice or an offer it is the Now button. */
  'compaction.request': z.object({ agent, instructions: message.optional() }),
  /** Drops a requested compaction, and holds off automatic ones until the next turn ends. */
  'compaction.skip': ofAgent,
  /** Compacts now every agent that would be compacted later for being idle. */
  'compaction.stepAway': nothing,
} as const;

export interface CompactionResults {
  /** Their names. */
  'compaction.stepAway': readonly string[];
}
