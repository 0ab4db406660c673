import type { AgentState } from '../protocol/views';
import { MINUTE, SECOND } from '../quantities';

/** Names the agent for which `bellows mcp` speaks. */
export const AGENT_VARIABLE = 'BELLOWS_AGENT';

/**
 * Each wait that ends costs the caller a request, so it is long. At two minutes Claude Code would move the call to the
 * background and end its turn, and be taken for finished.
 */
export const LONGEST_WAIT = 110 * SECOND;
/** What a CLI is told to allow one call. */
export const CALL_TIMEOUT = 10 * MINUTE;

/** An agent as another agent sees it. */
export interface Peer {
  readonly name: string;
  readonly kind: string;
  readonly state: AgentState;
  readonly detail: string | null;
  readonly cwd: string;
  readonly startedBy: string | null;
  readonly contextTokens: number | null;
  readonly queuedMessages: number;
}

export interface Waited extends Peer {
  /**
   * `unfinished`: it is idle, but its last turn was stopped part-way. `stuck`: it cannot finish without the user.
   * `timeout`: it may yet finish.
   */
  readonly outcome: 'finished' | 'unfinished' | 'stuck' | 'timeout';
  /** Only once it has finished, so that an older reply is not taken for the answer. */
  readonly lastReply?: string | null;
}
