import type { Tally } from '../budget/tally';
import type { GitEvent } from '../git/reduce';
import type { Cap, Trigger } from '../protocol/views';
import type { CliChoices } from '../settings/resolve';
import type { CarryOverRequest, Facts, Launch, PlanPressure } from './facts';
import type { InputBox, Signal } from './signals';

/** What the engine sees and does, and what the user asks for. */
type EngineEvent = { readonly at: number } & (
  | { readonly type: 'launching' }
  | {
      readonly type: 'launched';
      readonly launch: Launch;
      readonly resumed: boolean;
      readonly limitations: readonly string[];
      readonly cliChoices: CliChoices;
    }
  | { readonly type: 'duplicated' }
  | GitEvent
  | { readonly type: 'stalled' }
  /** Null: its machine is within reach, and all that happened there has been read. */
  | { readonly type: 'link'; readonly down: string | null }
  /** A null reason is an ordinary end. */
  | { readonly type: 'exited'; readonly reason: string | null }
  | { readonly type: 'box'; readonly box: InputBox }
  | { readonly type: 'key' }
  | { readonly type: 'read' }
  | { readonly type: 'spend'; readonly tally: Tally }
  | { readonly type: 'caps'; readonly caps: readonly Cap[] }
  | { readonly type: 'turn-held' | 'turn-cut' }
  /** A cap turned a prompt away. `kept`: the CLI put it back in its input box. */
  | { readonly type: 'prompt-refused'; readonly id: string; readonly text: string; readonly kept: boolean }
  | { readonly type: 'reminded'; readonly expiry: number }
  | { readonly type: 'turn-settled' }
  | { readonly type: 'limit-reset' }
  | { readonly type: 'message-queued'; readonly id: string; readonly text: string }
  | { readonly type: 'message-marked'; readonly id: string; readonly status: 'queued' | 'sending' | 'unconfirmed' }
  | { readonly type: 'message-removed'; readonly id: string }
  | { readonly type: 'message-edited'; readonly id: string; readonly text: string }
  /** With no trigger it takes that of the notice that is up, or else `manual`. */
  | { readonly type: 'compaction-requested'; readonly trigger?: Trigger; readonly instructions?: string }
  | { readonly type: 'compaction-skipped' | 'compaction-withdrawn' | 'offer-taken' }
  | { readonly type: 'plan'; readonly plan: PlanPressure }
  /** Null withdraws it. */
  | { readonly type: 'carry-over-requested'; readonly request: CarryOverRequest | null }
  | {
      readonly type: 'carried-over';
      readonly text: string;
      readonly lineage: Facts['lineage'];
      readonly shelvedArgs: Facts['shelvedArgs'];
    }
  | { readonly type: 'summary-edited'; readonly text: string }
  | { readonly type: 'summary-sent' }
  | { readonly type: 'restarted'; readonly text: string }
  | { readonly type: 'compaction-announced'; readonly trigger: Trigger; readonly firesAt: number }
  | { readonly type: 'compaction-typed'; readonly trigger: Trigger }
);

export type AgentEvent = Signal | EngineEvent;

/** An event that happens now. */
export type UndatedEvent<Event = AgentEvent> = Event extends AgentEvent ? Omit<Event, 'at'> : never;
