import { z } from 'zod';
import { nothing, ofAgent } from './params';

/** The message that has a chat take up its last turn again. It waits in the queue like any other. */
export const RETRY = '/retry';

/** What a chat is doing, and its transcript does not hold. */
export interface ChatProgress {
  /** While it is, the rest may change at any moment. */
  readonly busy: boolean;
  /** The newest reply so far. It stays after it has been recorded, which dates it at `since` or later. */
  readonly reply: { readonly text: string; readonly since: number } | null;
  /** Why it waits before asking again. */
  readonly waits: string | null;
  /** Its last turn did not finish, so `RETRY` has something to do. */
  readonly unfinished: boolean;
  /** The model cannot take the conversation as it is, and a carry-over is the way on. */
  readonly offersCarryOver: boolean;
}

export const NO_PROGRESS: ChatProgress = {
  busy: false,
  reply: null,
  waits: null,
  unfinished: false,
  offersCarryOver: false,
};

export const chatCalls = {
  'chat.progress': ofAgent,
  /** Ends the running turn or compaction. */
  'chat.stop': ofAgent,
  /** Null removes it. No call returns it. */
  'chat.setKey': z.object({ key: z.string().nullable() }),
  'chat.hasKey': nothing,
} as const;

export interface ChatResults {
  'chat.progress': ChatProgress;
  'chat.hasKey': boolean;
}
