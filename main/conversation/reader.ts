import type { TurnOutcome } from '../../app/agent/signals';
import type { Content } from '../../app/conversation/entry';
import type { Place } from '../agents/adapter';

/** An entry, or a detail of a compaction that the CLI records on a line of its own. */
export type Fragment =
  | Content
  /** The context's size. One that is not `measured` is the CLI's estimate. */
  | { readonly kind: 'size'; readonly tokens: number; readonly measured: boolean }
  /** A turn begins. One that is not `prompted` runs a command. */
  | { readonly kind: 'turn'; readonly prompted: boolean }
  | { readonly kind: 'summary'; readonly text: string };

export interface Reading {
  readonly at: number | undefined;
  readonly fragments: readonly Fragment[];
  /** On a prompt: what it follows. When a later prompt follows the same thing, the user has rewound to there. */
  readonly follows?: string;
  /** The records from a `start` to the next `end` repeat earlier ones, and are left out as rewound ones are. */
  readonly copies?: 'start' | 'end';
}

/** A file that holds part of a conversation. */
export interface ConversationFile {
  readonly path: string;
  /** How many of its bytes belong to the conversation, once decompressed. Null: all of them. */
  readonly length: number | null;
}

/** How one CLI's transcripts are read. Each record is read alone, so that reading can start anywhere. */
export interface EntryReader {
  /** A line without one of these holds no fragment. */
  readonly markers: readonly string[];
  /** The same for compactions, and for prompts that say what they follow. */
  readonly outlineMarkers: readonly string[];
  /** Null for a record that is of no use, or not understood. */
  read(record: unknown): Reading | null;
  /** The files of the conversation that `transcript` ends, oldest first. */
  files(place: Place, transcript: string): Promise<ConversationFile[]>;
}

/** For a CLI whose transcript holds the whole conversation. */
export const oneFile: EntryReader['files'] = async (_place, path) => [{ path, length: null }];

/** What marks a turn that did not finish. */
export function cutShort(outcome: TurnOutcome): Fragment[] {
  if (outcome.kind === 'finished') return [];
  return [{ kind: 'cut-short', text: outcome.kind === 'interrupted' ? 'Interrupted' : outcome.reason }];
}
