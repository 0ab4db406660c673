import { z } from 'zod';
import type { Entry, Outline } from '../conversation/entry';
import { agent, ofAgent } from './params';

/** An agent's present conversation, or one in the archive. */
const source = z.union([z.object({ agent }), z.object({ archived: z.uuid() })]);
export type Source = z.infer<typeof source>;

const position = z.int().nonnegative();

/** A stretch of a conversation. Its tool results come without their text, which `conversation.output` gives. */
export interface Page {
  /** Positions compare only within one transcript. Null: nothing has been written yet. */
  readonly transcript: string | null;
  readonly size: number;
  readonly from: number;
  /** Where the next page starts. The last page may have entries from there on, which the next one replaces. */
  readonly to: number;
  readonly last: boolean;
  readonly entries: readonly Entry[];
}

export interface SlashCommand {
  readonly name: string;
  /** What to type for it, which need not start with a slash. */
  readonly text: string;
  readonly description: string;
  readonly origin: 'cli' | 'command' | 'skill';
}

/** A search stops at this many matches. */
export const MAX_MATCHES = 1000;

export const conversationCalls = {
  /** The page that ends at `position`, or the last one. */
  'conversation.before': z.object({ source, position: position.optional() }),
  'conversation.after': z.object({ source, position }),
  /** Waits a short while for the transcript to differ from this, and says whether it does. */
  'conversation.changed': z.object({ source, transcript: z.string().nullable(), size: position }),
  'conversation.outline': z.object({ source }),
  /** Messages, tool calls, their output and summaries that hold `query`, in any letter case. */
  'conversation.search': z.object({ source, query: z.string().trim().min(1).max(1000) }),
  'conversation.output': z.object({ source, position, id: z.string() }),
  'conversation.commands': ofAgent,
} as const;

export interface ConversationResults {
  'conversation.before': Page;
  'conversation.after': Page;
  'conversation.changed': boolean;
  'conversation.outline': Outline;
  /** Their positions, newest first. */
  'conversation.search': readonly number[];
  'conversation.output': string;
  'conversation.commands': readonly SlashCommand[];
}
