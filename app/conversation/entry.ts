export interface Step {
  readonly text: string;
  readonly status: 'pending' | 'active' | 'done';
}

/** What a tool does to the plan: writes it as prose, replaces the to-do list, or changes items of it. */
export type PlanChange =
  | { readonly kind: 'document'; readonly text: string }
  | { readonly kind: 'list'; readonly steps: readonly Step[] }
  | {
      readonly kind: 'item';
      readonly id: string;
      readonly text?: string;
      readonly status?: Step['status'] | 'removed';
    }
  | { readonly kind: 'several'; readonly changes: readonly PlanChange[] };

export interface ToolCall {
  readonly kind: 'tool-call';
  readonly id: string;
  readonly name: string;
  /** One line: the command, file or query. */
  readonly summary: string;
  /** The files that it changes, unless its result says that it failed. */
  readonly files: readonly string[];
  readonly plan?: PlanChange;
}

export interface ToolResult {
  readonly kind: 'tool-result';
  /** The call's. */
  readonly id: string;
  readonly text: string;
  readonly failed: boolean;
  /** A new item of a to-do list gets its id only here. */
  readonly plan?: PlanChange;
}

export interface Compaction {
  readonly kind: 'compaction';
  readonly before: number | null;
  readonly after: number | null;
  readonly cause: 'command' | 'automatic';
  /** How many messages left the context, where that is known. */
  readonly removed?: number;
  /** Null where the CLI keeps it encrypted. */
  readonly summary: string | null;
}

export type Content =
  /** Only the user's own words. */
  | { readonly kind: 'user'; readonly text: string }
  | { readonly kind: 'assistant'; readonly text: string }
  | ToolCall
  | ToolResult
  | Compaction
  /** Why a turn ended early: an interruption, or an error. */
  | { readonly kind: 'cut-short'; readonly text: string }
  /** One that the user `chosen` outranks any that the CLI made up. */
  | { readonly kind: 'title'; readonly text: string; readonly chosen: boolean };

/** One thing that happened in a conversation, in the same terms for every CLI. */
export type Entry = Content & {
  /** A record without a time of its own has that of the one before it, or 0. */
  readonly at: number;
  /** Where its record starts, in bytes from the start of the conversation. One record may hold several entries. */
  readonly position: number;
};

/** A stretch of a conversation, in positions. `to` is not part of it. */
export interface Span {
  readonly from: number;
  readonly to: number;
}

/** What can be known only by passing over a whole conversation. */
export interface Outline {
  /** What rewinds have abandoned. */
  readonly rewound: readonly Span[];
  /** The positions of the compactions that remain. */
  readonly compactions: readonly number[];
}

export function within(spans: readonly Span[], position: number): boolean {
  return spans.some(({ from, to }) => from <= position && position < to);
}
