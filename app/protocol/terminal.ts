import { z } from 'zod';
import { agent, ofAgent } from './params';

/** The most columns, and the most rows, that a pane can have. */
export const MAX_CELLS = 1000;
/** As base64, this still fits in one message. */
export const MAX_FILE_BYTES = 20 * 1024 * 1024;

const cells = z.int().min(2).max(MAX_CELLS);

export const terminalCalls = {
  /** Sends a `screen` message, then `output` and `resized`, across restarts of the agent, until unwatched. */
  'terminal.watch': z.object({
    agent,
    /** A `screen` without history comes first, which is quicker to show. */
    screenFirst: z.boolean().optional(),
  }),
  'terminal.unwatch': ofAgent,
  /** Says that `chars` more of `screen` and `output` data are parsed. A view that falls behind gets a new `screen`. */
  'terminal.parsed': z.object({ agent, chars: z.int().nonnegative() }),
  /**
   * Says what size suits this client. The pane has that of the client that last typed or `focused`, until it unwatches.
   * A view takes its real size from `screen` and `resized`.
   */
  'terminal.resize': z.object({ agent, cols: cells, rows: cells, focused: z.boolean().optional() }),
  /** The user's own input. */
  'terminal.input': z.object({ agent, data: z.string() }),
  'terminal.text': ofAgent,
  /** Stores a pasted or dropped file where agents can read it, and returns its path. */
  'terminal.storeFile': z.object({
    /** Puts it on that agent's machine. */
    agent: agent.optional(),
    name: z.string(),
    base64: z.string().max(Math.ceil(MAX_FILE_BYTES / 3) * 4, 'A file can be at most 20 MB. Type its path instead.'),
  }),
} as const;

export interface TerminalResults {
  'terminal.text': string;
  'terminal.storeFile': string;
}
