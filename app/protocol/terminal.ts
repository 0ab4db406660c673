import { z } from 'zod';
import { agent, ofAgent } from './params';

const cells = z.int().min(2).max(1000);

export const terminalCalls = {
  /** Sends a `screen` message, then `output` and `resized`, across restarts of the agent, until unwatched. */
  'terminal.watch': ofAgent,
  'terminal.unwatch': ofAgent,
  /** Says that `chars` more of `screen` and `output` data are parsed. A view that falls behind gets a new `screen`. */
  'terminal.parsed': z.object({ agent, chars: z.int().nonnegative() }),
  /** Asks for a size. The view takes its real size from `screen` and `resized`. */
  'terminal.resize': z.object({ agent, cols: cells, rows: cells }),
  /** The user's own input. */
  'terminal.input': z.object({ agent, data: z.string() }),
  'terminal.text': ofAgent,
} as const;

export interface TerminalResults {
  'terminal.text': string;
}
