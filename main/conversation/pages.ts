import { stripVTControlCharacters } from 'node:util';
import type { Entry } from '../../app/conversation/entry';
import { shownPart } from '../../app/conversation/excerpt';
import type { Page } from '../../app/protocol/conversation';
import { assemble, type PlacedReading, readBlock } from './assemble';
import { blocksAfter, blocksBefore } from './lines';
import type { EntryReader } from './reader';
import type { Transcript } from './transcript';

/** A page ends once it has this many messages and tool calls, or has some and took this many bytes to find them. */
const PAGE_STARTS = 100;
const PAGE_BYTES = 4 * 1024 * 1024;

type Stretch = Omit<Page, 'transcript'>;

/** A page starts only at one of these, since no compaction's lines lie on both sides of one. */
function canStartPage({ fragments }: PlacedReading): boolean {
  return fragments.some(({ kind }) => kind === 'user' || kind === 'assistant' || kind === 'tool-call');
}

function entriesOf(readings: readonly PlacedReading[]): Entry[] {
  const entries: Entry[] = [];
  const assembler = assemble((entry) => {
    if (entry.kind === 'title') return;
    if (entry.kind === 'tool-result') entries.push({ ...entry, text: '' });
    else entries.push('text' in entry ? { ...entry, text: shownPart(entry.text) } : entry);
  });
  readings.forEach(assembler.add);
  assembler.end();
  return entries;
}

function lastPage(size: number, from: number, readings: readonly PlacedReading[]): Stretch {
  return {
    size,
    from,
    to: readings.findLast(canStartPage)?.position ?? from,
    last: true,
    entries: entriesOf(readings),
  };
}

/** The page that ends at `to`, or the last one. */
export async function pageBefore(reader: EntryReader, transcript: Transcript, to?: number): Promise<Stretch> {
  const { size } = transcript;
  const end = Math.min(to ?? size, size);
  let readings: PlacedReading[] = [];
  let from = 0;
  for await (const block of blocksBefore(transcript, end)) {
    readings = readBlock(reader, block).concat(readings);
    const starts = readings.filter(canStartPage);
    const full = starts.length >= PAGE_STARTS || end - block.position >= PAGE_BYTES;
    if (!full || !starts[0] || block.position === 0) continue;
    from = starts[0].position;
    break;
  }
  const kept = readings.filter(({ position }) => position >= from);
  return to === undefined ? lastPage(size, from, kept) : { size, from, to, last: false, entries: entriesOf(kept) };
}

/** The page that starts at `from`, where another page ended. */
export async function pageAfter(reader: EntryReader, transcript: Transcript, from: number): Promise<Stretch> {
  const { size } = transcript;
  let readings: PlacedReading[] = [];
  for await (const block of blocksAfter(transcript, from)) {
    readings = readings.concat(readBlock(reader, block));
    const starts = readings.filter(canStartPage);
    const to = starts.at(-1)?.position ?? from;
    if (to === from || (starts.length <= PAGE_STARTS && block.position - from < PAGE_BYTES)) continue;
    return { size, from, to, last: false, entries: entriesOf(readings.filter(({ position }) => position < to)) };
  }
  return lastPage(size, from, readings);
}

/** The text of the result of call `id`, whose record is at `position`. */
export async function outputAt(
  reader: EntryReader,
  transcript: Transcript,
  position: number,
  id: string,
): Promise<string> {
  const { value: block } = await blocksAfter(transcript, position).next();
  for (const fragment of block ? readBlock(reader, block).flatMap(({ fragments }) => fragments) : []) {
    if (fragment.kind === 'tool-result' && fragment.id === id)
      return stripVTControlCharacters(shownPart(fragment.text));
  }
  return '';
}
