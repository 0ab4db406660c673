import type { Outline } from '../../app/conversation/entry';
import type { Page } from '../../app/protocol/conversation';
import { Refusal } from '../../app/refusal';
import type { Machine } from '../machines/machine';
import { inTurn } from '../one-at-a-time';
import { outliner } from './outline';
import { outputAt, pageAfter, pageBefore } from './pages';
import type { ConversationFile, EntryReader } from './reader';
import { search } from './search';
import { transcriptOpener } from './transcript';

/** A conversation that windows read. It holds no file open, so there is nothing to close. */
export interface OpenConversation {
  /** The file that grows. */
  readonly transcript: string;
  size(): Promise<number>;
  before(position?: number): Promise<Page>;
  after(position: number): Promise<Page>;
  outline(): Promise<Outline>;
  /** Ends the one before it, which a user who is still typing no longer wants. */
  search(query: string): Promise<number[]>;
  output(position: number, id: string): Promise<string>;
}

export function openConversation(
  machine: Machine,
  reader: EntryReader,
  files: readonly ConversationFile[],
): OpenConversation {
  const transcript = files.at(-1)?.path ?? '';
  const open = transcriptOpener(machine, files);
  const extend = outliner(reader);
  const queued = inTurn();
  const outline = (): Promise<Outline> => queued(async () => extend(await open()));
  let searching: AbortController | undefined;

  return {
    transcript,
    outline,
    size: async () => (await open()).size,
    before: async (position) => ({ transcript, ...(await pageBefore(reader, await open(), position)) }),
    after: async (position) => ({ transcript, ...(await pageAfter(reader, await open(), position)) }),
    output: async (position, id) => outputAt(reader, await open(), position, id),
    async search(query) {
      searching?.abort(new Refusal('Another search took its place.'));
      searching = new AbortController();
      const { signal } = searching;
      const { rewound } = await outline();
      return search(reader, await open(), { query, rewound, signal });
    },
  };
}
