import { z } from 'zod';
import { agent, message, ofAgent } from './params';
import type { AgentView } from './views';

/** A conversation that a carry-over left behind, of which Bellows keeps its own whole copy. */
export interface ArchivedConversation {
  /** In the archive. */
  readonly id: string;
  readonly title: string;
  readonly archivedAt: number;
  /** The name of the agent that held it. */
  readonly agent: string;
  readonly kind: string;
  readonly account: string;
  readonly cwd: string;
  /** The CLI's own id for it. */
  readonly conversation: string;
  readonly contextTokens: number | null;
  /** The text around the first match of a search. */
  readonly excerpt?: string;
}

export const carryOverCalls = {
  /**
   * Moves an agent to a new conversation, with a summary of this one. `to` is a kind, and `account` a name or id. During a
   * turn it waits, as `AgentView.carryOverWaits` says, unless `interrupt`. Returns once it is done or waiting.
   */
  'carryOver.request': z.object({
    agent,
    to: z.string().optional(),
    account: z.string().min(1).optional(),
    interrupt: z.boolean().optional(),
    /** A note from the user, which leads the summary. */
    instructions: message.optional(),
  }),
  'carryOver.cancel': ofAgent,
  /** Puts the waiting summary in the input box of a CLI that is typed into only by a click. It presses no Enter. */
  'carryOver.paste': ofAgent,
  /** Replaces the waiting summary. Empty text discards it. */
  'carryOver.edit': z.object({ agent, text: message }),

  /** Newest first. Each has every word of `query` in its title or messages. */
  'archive.search': z.object({ query: z.string().max(1000) }),
  /** Opens it in a new agent. */
  'archive.resume': z.object({ id: z.uuid() }),
} as const;

export interface CarryOverResults {
  'archive.search': readonly ArchivedConversation[];
  'archive.resume': AgentView;
}
