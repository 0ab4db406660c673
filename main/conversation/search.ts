import { type Span, within } from '../../app/conversation/entry';
import { MAX_MATCHES } from '../../app/protocol/conversation';
import { readLine } from './assemble';
import { blocksBefore, markedLines } from './lines';
import type { EntryReader, Fragment } from './reader';
import type { Transcript } from './transcript';

function textOf(fragment: Fragment): string {
  if (fragment.kind === 'tool-call') return fragment.summary;
  if (fragment.kind === 'compaction') return fragment.summary ?? '';
  return 'text' in fragment && fragment.kind !== 'title' ? fragment.text : '';
}

/** The positions of the records whose text holds `query`, newest first. */
export async function search(
  reader: EntryReader,
  transcript: Transcript,
  { query, rewound, signal }: { query: string; rewound: readonly Span[]; signal: AbortSignal },
): Promise<number[]> {
  const wanted = query.toLowerCase();
  // JSON writes such a piece as it is, so most lines are passed over without being parsed.
  const piece = wanted.split(/[\s"\\]/).reduce((longest, word) => (word.length > longest.length ? word : longest));
  const mayMatch = (bytes: Buffer): boolean => bytes.toString().toLowerCase().includes(piece);
  const matches: number[] = [];

  for await (const block of blocksBefore(transcript, transcript.size)) {
    signal.throwIfAborted();
    for (const line of markedLines(block, reader.markers).reverse()) {
      if (within(rewound, line.position) || !mayMatch(line.bytes)) continue;
      const found = readLine(reader, line)?.fragments.some((part) => textOf(part).toLowerCase().includes(wanted));
      if (found && matches.push(line.position) === MAX_MATCHES) return matches;
    }
  }
  return matches;
}
