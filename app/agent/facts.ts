import { emptyTally, type Tally } from '../budget/tally';
import type { Review, WorktreeReading } from '../git/reduce';
import type { AgentView, BackendName, Cap, Compaction, Note, Trigger, Variable } from '../protocol/views';
import type { CliChoices } from '../settings/resolve';
import type { InputBox, TurnOutcome } from './signals';

export type Process =
  /** `stalled`: it has shown something for a while and is still not at its prompt. */
  | { readonly phase: 'starting'; readonly stalled: boolean }
  | { readonly phase: 'running' }
  | { readonly phase: 'exited'; readonly reason: string | null };

/** What a CLI is told about compaction when it starts, and cannot be told later. */
export interface LaunchLimits {
  readonly threshold: number | null;
  readonly ownsIdle: boolean;
  readonly hourCache: boolean;
}

export interface Launch {
  /** Both are null for a chat, which has no process. */
  readonly backend: BackendName | null;
  readonly pid: number | null;
  /** Tells the process from a later one with the same pid. */
  readonly stamp: string | undefined;
  readonly variables: readonly Variable[];
  readonly mcpServers: readonly string[];
  readonly startedAt: number;
  /** It resumed no conversation. */
  readonly fresh?: boolean;
  readonly hooks: boolean;
  /** False for a program that says nothing about its state, such as a shell. */
  readonly reportsState: boolean;
  readonly limits: LaunchLimits;
  /** Why a cap could not stop it, if one could not. */
  readonly uncappable: string | null;
  /** No hook can stop it between requests, so a cap interrupts its turn. */
  readonly capInterrupts: boolean;
  /** Where the CLI compacts in mid-turn under our limit. */
  readonly midTurnAt: number | null;
}

/** A spell of work, open until the CLI is idle and its sources have caught up. */
export interface Turn {
  /** Null for work that no prompt began, such as a compaction. */
  readonly promptAt: number | null;
  readonly end: { readonly at: number; readonly outcome: TurnOutcome } | null;
}

export type CompactionProgress =
  | { readonly phase: 'announced'; readonly trigger: Trigger; readonly firesAt: number }
  | { readonly phase: 'typed' | 'running'; readonly trigger: Trigger; readonly since: number };

/** What the account's plan means for this agent. */
export interface PlanPressure {
  readonly full: boolean;
  /** Set while it is this agent's turn to compact ahead of that limit. */
  readonly turn: { readonly minutes: number; readonly resetsAt: number } | null;
}

export interface CarryOverRequest {
  readonly kind: string;
  readonly account: string;
  readonly interrupt: boolean;
  readonly instructions: string;
}

export interface Message {
  readonly id: string;
  readonly text: string;
  readonly status: 'queued' | 'sending' | 'unconfirmed';
  /** When it took that status; an unconfirmed one keeps the time it was typed. */
  readonly at: number;
  /** The CLI has taken it, and may not have stored it yet. */
  readonly accepted?: boolean;
}

/** All that the rules know about one agent. Its state is derived from these, never stored. */
export interface Facts {
  readonly process: Process;
  readonly launch: Launch | null;
  /** Why its machine is out of reach. Meanwhile the rest is only what was last known. */
  readonly link: string | null;
  readonly limitations: readonly string[];
  readonly cliChoices: CliChoices;

  readonly activity: { readonly value: 'unknown' | 'idle' | 'working' | 'blocked'; readonly at: number };
  readonly ask: string | null;
  readonly background: { readonly subagents: number; readonly shells: number; readonly at: number };
  readonly turn: Turn | null;
  readonly lastTurnEndedAt: number;
  /** Without `replied`, `lastReply` is an earlier turn's. */
  readonly lastOutcome: { readonly kind: TurnOutcome['kind']; readonly replied: boolean } | null;
  readonly lastSettledAt: number;
  /** How the last turn went wrong, until the next begins. */
  readonly error: (Extract<TurnOutcome, { kind: 'failed' | 'limited' }> & { readonly at: number }) | null;
  /** Its process ended in the middle of its last turn. */
  readonly cutShort: boolean;
  readonly unread: boolean;
  readonly lastReply: string | null;

  readonly box: { readonly value: InputBox; readonly at: number };
  readonly lastKeyAt: number;
  readonly queue: readonly Message[];

  readonly conversation: {
    readonly id: string;
    readonly transcript: string | null;
    /** What its transcript holds from before this time is history, and not this agent's doing. */
    readonly since: number;
    /** Whether a model has replied in it, so that there is something to lose. */
    readonly used: boolean;
  } | null;
  readonly model: {
    readonly name: string;
    readonly id: string;
    readonly window: number | null;
    readonly ceiling: number | null;
  } | null;
  readonly context: { readonly tokens: number | null; readonly estimated: boolean; readonly at: number } | null;
  readonly cache: (NonNullable<AgentView['cache']> & { readonly at: number }) | null;
  /** The expiry that the user was last reminded of. */
  readonly remindedOf: number;

  readonly tally: Tally;
  readonly caps: readonly Cap[];
  /** A turn that met a cap: `held` before its next request, or `cut` short. Null again once work goes on. */
  readonly atCap: 'held' | 'cut' | null;

  readonly compaction: CompactionProgress | null;
  readonly compactions: readonly Compaction[];
  /** One that the user asked for and that has not been typed yet, with the trigger to record. */
  readonly compactionRequested: { readonly trigger: Trigger; readonly instructions: string } | null;
  readonly compactionSkipped: boolean;
  /** Its next request compacts it at the threshold, so nothing need be done between turns. */
  readonly compactsItself: boolean;
  /** When the user last took or dismissed an offer to compact. */
  readonly offerAnsweredAt: number;
  readonly compactionFailure: { readonly count: number; readonly at: number; readonly reason: string } | null;
  /** When one last ended, well or badly. */
  readonly compactionEndedAt: number;
  /** The newest compaction in this conversation, and the smallest context measured since. */
  readonly compacted: { readonly at: number; readonly floor: number | null } | null;
  readonly notes: readonly Note[];
  readonly plan: PlanPressure;
  /** By a window's minutes, the reset before which it has had its turn. */
  readonly limitTurnsUsed: Readonly<Record<number, number>>;

  readonly worktree: WorktreeReading;
  readonly review: Review | null;

  readonly carryOver: CarryOverRequest | null;
  /** `sent`: it has gone with a message that the CLI has not stored yet. */
  readonly summary: { readonly text: string; readonly sent: boolean } | null;
  /** What a conversation that was carried over to is called, and what the work began with. */
  readonly lineage: { readonly title: string; readonly firstRequest: string | null } | null;
  /** Its arguments for the CLIs that it has been carried over from, by kind. */
  readonly shelvedArgs: Readonly<Record<string, readonly string[]>>;
  /** Arguments that pick or start a conversation have acted, and must not again. */
  readonly hadConversation: boolean;
}

export const initialFacts: Facts = {
  process: { phase: 'starting', stalled: false },
  launch: null,
  link: null,
  limitations: [],
  cliChoices: {},
  activity: { value: 'unknown', at: 0 },
  ask: null,
  background: { subagents: 0, shells: 0, at: 0 },
  turn: null,
  lastTurnEndedAt: 0,
  lastOutcome: null,
  lastSettledAt: 0,
  error: null,
  cutShort: false,
  unread: false,
  lastReply: null,
  box: { value: 'hidden', at: 0 },
  lastKeyAt: 0,
  queue: [],
  conversation: null,
  model: null,
  context: null,
  cache: null,
  remindedOf: 0,
  tally: emptyTally,
  caps: [],
  atCap: null,
  compaction: null,
  compactions: [],
  compactionRequested: null,
  compactionSkipped: false,
  compactsItself: false,
  offerAnsweredAt: 0,
  compactionFailure: null,
  compactionEndedAt: 0,
  compacted: null,
  notes: [],
  plan: { full: false, turn: null },
  limitTurnsUsed: {},
  worktree: {},
  review: null,
  carryOver: null,
  summary: null,
  lineage: null,
  shelvedArgs: {},
  hadConversation: false,
};

/** Whether something dated `at` was already in the conversation when this agent took it up. */
export function isHistory(facts: Facts, at: number): boolean {
  return at < (facts.conversation?.since ?? 0);
}

/** Whether something dated `at` says nothing about the process that runs now. */
export function isStale(facts: Facts, at: number): boolean {
  return facts.process.phase === 'exited' || !facts.launch || at < facts.launch.startedAt;
}
