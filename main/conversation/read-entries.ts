import { type Entry, within } from '../../app/conversation/entry';
import type { Machine } from '../machines/machine';
import { assemble, readBlock } from './assemble';
import { blocksAfter } from './lines';
import { outliner } from './outline';
import type { ConversationFile, EntryReader } from './reader';
import { openTranscript } from './transcript';

/** Hands over a whole conversation, oldest first and in bounded memory, without what rewinds have abandoned. */
export async function readEntries(
  machine: Machine,
  reader: EntryReader,
  files: readonly ConversationFile[],
  take: (entry: Entry) => void,
): Promise<void> {
  const transcript = await openTranscript(machine, files);
  const { rewound } = await outliner(reader)(transcript);
  const entries = assemble((entry) => {
    if (entry.kind === 'title' || !within(rewound, entry.position)) take(entry);
  });
  for await (const block of blocksAfter(transcript, 0)) readBlock(reader, block).forEach(entries.add);
  entries.end();
}
