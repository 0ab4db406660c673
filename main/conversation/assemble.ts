import type { Compaction, Entry } from '../../app/conversation/entry';
import { ownWords } from '../../app/conversation/own-words';
import { parseJson } from '../machines/json-lines';
import { type Block, markedLines } from './lines';
import type { EntryReader, Fragment, Reading } from './reader';

export interface PlacedReading extends Reading {
  readonly position: number;
}

export function readLine(reader: EntryReader, { position, bytes }: Block): PlacedReading | null {
  // Trimming takes a byte order mark too.
  const reading = reader.read(parseJson(bytes.toString().trim()));
  return reading && { ...reading, position, fragments: reading.fragments.map(withoutSummary) };
}

function withoutSummary(fragment: Fragment): Fragment {
  return fragment.kind === 'user' ? { ...fragment, text: ownWords(fragment.text) } : fragment;
}

export function readBlock(reader: EntryReader, block: Block, markers = reader.markers): PlacedReading[] {
  return markedLines(block, markers).flatMap((line) => readLine(reader, line) ?? []);
}

export interface Assembler {
  add(reading: PlacedReading): void;
  end(): void;
}

/** Makes entries of fragments, in order. A compaction is held back until the lines that describe it have passed. */
export function assemble(take: (entry: Entry) => void): Assembler {
  let at = 0;
  let size: number | null = null;
  let commanded = false;
  let held: (Entry & Compaction) | null = null;

  function end(): void {
    if (held) take(held);
    held = null;
  }

  function add(reading: PlacedReading): void {
    at = reading.at ?? at;
    const place = { at, position: reading.position };
    for (const fragment of reading.fragments) {
      switch (fragment.kind) {
        case 'turn':
          commanded = !fragment.prompted;
          break;
        case 'size':
          if (fragment.measured) size = fragment.tokens;
          else if (held) held = { ...held, after: held.after ?? fragment.tokens };
          break;
        case 'summary':
          if (held) held = { ...held, summary: fragment.text };
          break;
        case 'compaction':
          end();
          held = {
            ...fragment,
            ...place,
            before: fragment.before ?? size,
            cause: commanded ? 'command' : fragment.cause,
          };
          size = null;
          break;
        default:
          if (fragment.kind === 'user') commanded = false;
          // A compaction that fails or is cancelled is no turn of the conversation.
          if (fragment.kind === 'cut-short' && commanded) break;
          if (fragment.kind !== 'title') end();
          take({ ...fragment, ...place });
      }
    }
  }

  return { add, end };
}
