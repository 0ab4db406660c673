import { z } from 'zod';
import { agent, message, nothing, ofAgent } from './params';
import type { Compaction } from './views';

export const compactionCalls = {
  /** Compacts as soon as typing is safe. During a notice or an offer it is the Now button. */
  'compaction.request': z.object({ agent, instructions: message.optional() }),
  /** Drops a requested compaction, and holds off automatic ones until the next turn ends. */
  'compaction.skip': ofAgent,
  /** Compacts now every agent that would be compacted later for being idle. */
  'compaction.stepAway': nothing,
  /** One agent's compactions or every agent's, the archive included, oldest first. */
  'compaction.log': z.object({ agent: agent.optional() }),
  /** The desktop app says whether it is holding off sleep. */
  'power.report': z.object({ awake: z.boolean() }),
} as const;

export interface LoggedCompaction extends Compaction {
  /** Its name. */
  readonly agent: string;
  /** In dollars at list prices. The saving is an estimate, net of the cost, and may be negative. */
  readonly cost: number | null;
  readonly saving: number | null;
  /** How many later requests the estimate rests on. */
  readonly requestsAfter: number;
  /** Why the cost or the saving is null. */
  readonly unknown: string | null;
}

export interface CompactionResults {
  /** Their names. */
  'compaction.stepAway': readonly string[];
  'compaction.log': readonly LoggedCompaction[];
}
