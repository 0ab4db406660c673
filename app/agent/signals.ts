/** Four parts that do not overlap. */
export interface Tokens {
  readonly input: number;
  readonly cacheWrite: number;
  readonly cacheRead: number;
  readonly output: number;
}

/** All that a request sent, cached or not. */
export function contextOf({ input, cacheWrite, cacheRead }: Tokens): number {
  return input + cacheWrite + cacheRead;
}

export interface Usage extends Tokens {
  /** How much of `cacheWrite` went to the one-hour cache, which costs more. */
  readonly cacheWriteHour?: number;
}

/** One request to a model, by the agent, a subagent or a compaction. */
export interface ModelRequest extends Usage {
  /** The provider's id. Reporting one twice is harmless: each part keeps the largest figure seen. */
  readonly id: string;
  readonly model: string;
}

/** How much of one period of an account's plan is used. */
export interface LimitWindow {
  readonly minutes: number;
  readonly usedPercent: number;
  readonly resetsAt: number | null;
}

export type TurnOutcome =
  | { readonly kind: 'finished'; readonly reply: string | null }
  | { readonly kind: 'interrupted' }
  | { readonly kind: 'failed'; readonly reason: string }
  | { readonly kind: 'limited'; readonly reason: string; readonly resetsAt: number | null };

/** What the CLI's input box holds. `hidden` covers dialogs, overlays and any screen that is not understood. */
export type InputBox = 'empty' | 'draft' | 'hidden';

/**
 * What an adapter makes of its CLI's signals. `at` is when the thing happened, in epoch milliseconds, by the source's
 * own clock where it has one. Sources arrive in any order and may repeat; the rules order them by `at`.
 */
export type Signal = { readonly at: number } & (
  | {
      /**
       * The conversation that the pane now shows. A new id clears the context. Requests and compactions dated before
       * it are history: they set the meter and are not this agent's spend.
       */
      readonly type: 'conversation';
      readonly id: string;
      readonly transcript: string | null;
      /** Set for one that the user asked to resume, in whose place a new one must never start. */
      readonly used?: boolean;
    }
  | {
      /** The main thread's state, from the CLI's own report. Compacting is `working`; a background shell is not. */
      readonly type: 'activity';
      readonly activity: 'idle' | 'working' | 'blocked';
      /** What a blocked agent asks, as a short sentence. A later signal may add it. */
      readonly ask?: string;
    }
  /** `unstored`: known from a hook, and not yet from the transcript, so a restart now could lose it. */
  | { readonly type: 'prompt'; readonly text: string; readonly unstored?: boolean }
  /** Never sent for a compaction or for a subagent's turn. */
  | { readonly type: 'turn-ended'; readonly outcome: TurnOutcome }
  | { readonly type: 'background'; readonly subagents: number; readonly shells: number }
  | {
      /**
       * The main thread's context size, dated by the request that measured it. `estimated` is for a figure that no
       * request measured; null is unknown.
       */
      readonly type: 'context';
      readonly tokens: number | null;
      readonly estimated: boolean;
    }
  | {
      readonly type: 'model';
      readonly name: string;
      /** What its requests call it, where that is not `name`. */
      readonly id?: string;
      readonly window: number | null;
      /** The largest context that the CLI lets this model reach before it compacts by itself. */
      readonly ceiling: number | null;
    }
  /** The prompt cache as of the request made at `at`. `estimated` when the lifetime is documented, not reported. */
  | { readonly type: 'cache'; readonly lifetime: number; readonly expiresAt: number; readonly estimated: boolean }
  | { readonly type: 'request'; readonly request: ModelRequest }
  /** The account's plan, dated by the reply that reported it. `family` tells apart a provider's separate limits. */
  | { readonly type: 'limits'; readonly family: string | null; readonly windows: readonly LimitWindow[] }
  /** `command` is the compact command, whoever typed it; `automatic` is the CLI's own doing. */
  | { readonly type: 'compaction-started'; readonly cause: 'command' | 'automatic' }
  | {
      /** Send it from one source only, so that a replay has the same `at`. `after` becomes the meter's estimate. */
      readonly type: 'compacted';
      readonly before: number | null;
      readonly after: number | null;
      /** For when no `compaction-started` was seen. */
      readonly cause?: 'command' | 'automatic';
    }
  /** Whether its next request is compacted at the threshold, in a way that the user prefers to the compact command. */
  | { readonly type: 'compacts-itself'; readonly value: boolean }
  /** A null reason means that it was cancelled, or that there was nothing to compact. */
  | { readonly type: 'compaction-failed'; readonly reason: string | null }
  /** A feature that this launch lacks, and why, as one sentence for the user. */
  | { readonly type: 'limitation'; readonly reason: string }
);
